"""The start of every system's `import` action."""

from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Text
from rules.engine.refusal import Refusal
from rules.lists import ArmyList, ListedGame, read_text


def given_list(game: AnyGame, ask: Ask, *, of: ListedGame | None = None) -> ArmyList:
    """The attached list, or else a pasted one. It may not be for a game other than `of`."""
    army = _attached_or_pasted(game, ask)
    if of and army.game not in (of, "unknown"):
        raise Refusal(
            f"That list is for {army.game_name} and this campaign plays {game.system.title}, "
            "so import one for this game."
        )
    return army


def _attached_or_pasted(game: AnyGame, ask: Ask) -> ArmyList:
    if game.payload:
        return ArmyList.model_validate_json(game.payload)
    hint = "Or lines of name, points. For a long list, attach a file to /roster import."
    paste = Text("list", "Paste your army list", hint=hint, lines=True, limit=limits.PASTE)
    return read_text(ask.one("Import a list", paste))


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
