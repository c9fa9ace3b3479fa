"""Joining a campaign, with or without a list to start from."""

from typing import Any

from rules.campaign.game import AnyGame
from rules.common.importing import given_list
from rules.common.steps import roster_name
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Question, Text
from rules.engine.refusal import Refusal
from rules.lists import ArmyList, ListedGame


def ask_to_join(
    game: AnyGame, ask: Ask, title: str, *more: Question[Any], of: ListedGame
) -> tuple[str, ArmyList | None]:
    """One form for the roster's name, the game's own questions and a list, which may name it."""
    name = roster_name(game)
    name.optional, name.hint = True, "Leave it blank to use your list's."
    paste = Text(
        "list",
        "Paste your army list, if you have one",
        hint="For a file or a long list, close this and use /roster import.",
        optional=True,
        lines=True,
        limit=limits.PASTE,
    )
    ask.form(title, paste, name, *more)
    army = given_list(game, ask, of=of) if ask[paste] else None
    if ask[name]:
        return ask[name], army
    if army is None:
        raise Refusal(f"“{name.label}” is blank, so type one or paste a list.")
    return army.name or ask.one(title, Text("name/unlisted", name.label)), army
