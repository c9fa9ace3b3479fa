"""The start of every system's `import` action."""

from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Text
from rules.lists import ArmyList, read_text


def given_list(game: AnyGame, ask: Ask) -> ArmyList:
    """The list attached to the command, or else the one that the player pastes."""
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
