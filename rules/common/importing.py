"""Getting an army list from a player, who is importing it or joining with it."""

from typing import Any

from rules.campaign.game import AnyGame
from rules.common.steps import roster_name
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Question, Text
from rules.engine.refusal import Refusal
from rules.lists import ArmyList, ListedGame, read_text

NOT_BROUGHT_IN = "Not brought in"
UNCHANGED = "That list changes nothing, so there is nothing to import."


def given_list(game: AnyGame, ask: Ask, *, of: ListedGame | None = None) -> ArmyList:
    """The attached list, or else a pasted one. It may not be for a game other than `of`."""
    army = game.attached(ArmyList)
    if army is None:
        hint = "Or lines of name, points. For a long list, attach a file to /roster import."
        paste = Text("list", "Paste your army list", hint=hint, lines=True, limit=limits.PASTE)
        army = read_text(ask.one("Import a list", paste))
    if of and army.game not in (of, "unknown"):
        raise Refusal(
            f"That list is for {army.game_name} and this campaign plays {game.system.title}, "
            "so import one for this game."
        )
    return army


def total_check(army: ArmyList) -> str:
    """How the units' sum compares with the total that the list states."""
    if army.total is None:
        return "The list states no total to check."
    if army.total == army.points:
        return "That matches the list's own total."
    cause = "It may be cut off." if army.points < army.total else "Check it before you go on."
    return (
        f"❗ The list says {army.total:,} points, but its units add up to {army.points:,}. {cause}"
    )


def ask_to_join(
    game: AnyGame, ask: Ask, title: str, *more: Question[Any], of: ListedGame
) -> tuple[str, ArmyList | None]:
    """Ask in one form for a name, the game's own questions and a list, which may give the name."""
    name = roster_name(game)
    name.optional, name.hint = True, "Leave it blank to use your list's."
    label = "Paste your army list, if you have one"
    hint = "For a file or a long list, close this and use /roster import."
    paste = Text("list", label, hint=hint, optional=True, lines=True, limit=limits.PASTE)
    ask.form(title, paste, name, *more)
    army = given_list(game, ask, of=of) if ask[paste] else None
    if ask[name]:
        return ask[name], army
    if army is None:
        raise Refusal(f"“{name.label}” is blank, so type one or paste a list.")
    return army.name or ask.one(title, Text("name/unlisted", name.label)), army
