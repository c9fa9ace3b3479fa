"""A player who answers every flow at random, but only in ways that its screens allow."""

from tests.support.screens import BUTTON, TEXT_INPUT, best

_NUMBER_FIELD = len("-1,000,000,000")
_MOST_STEPS = 250
_MOST_REFUSALS = 5


def awkward_name(rng, length=80):
    """As long as a name may be, and full of what Discord would like to interpret."""
    start = f"{rng.randrange(10**6)} @everyone *Ærø* <@1> [a](https://b.cd/e) "
    return (start + "_~`|" * length)[:length]


def _typed(rng, question, typed):
    widget = question.widgets[0]
    if key := best([k for k in typed if k in question.label], "", str):
        return typed[key]
    if widget["max_length"] == _NUMBER_FIELD:
        return (
            widget.get("value")
            if widget.get("value") and rng.random() < 0.5
            else str(rng.randint(1, 9))
        )
    return awkward_name(rng, min(80, widget["max_length"]))


def _picked(rng, widget, never):
    least, most = widget.get("min_values", 1), widget.get("max_values", 1)
    values = [option["value"] for option in widget["options"] if option["label"] not in never]
    return rng.sample(values, rng.randint(least, max(least, min(most, 4))))


async def step(player, rng, typed, never=()):
    """One tap, pick or submission on the flow that the player is in."""
    screen = player.screen
    if screen.is_modal:
        widgets = [(q, widget) for q in screen.questions for widget in q.widgets]
        await player.submit(
            {
                widget["custom_id"]: _typed(rng, question, typed)
                if widget["type"] == TEXT_INPUT
                else _picked(rng, widget, never)
                for question, widget in widgets
            }
        )
        return
    widgets = [w for q in screen.questions for w in q.widgets if w.get("label") not in never]
    if "Back" in screen.labels and rng.random() < (0.3 if "⚠️" in screen.text else 0.05):
        await player.tap("Back")
    elif widgets and (not screen.onward or rng.random() < 0.5):
        widget = rng.choice(widgets)
        await player.use(widget, () if widget["type"] == BUTTON else _picked(rng, widget, never))
    else:
        await player.use(screen.onward[0])


async def play(player, rng, typed, *, give_up=False, never=()):
    """Take the player's flow to its end. `typed` has text for the labels that need a format."""
    refusals = 0
    for _ in range(_MOST_STEPS):
        screen = player.screen
        if not screen.in_flow:
            return
        refusals += "⚠️" in screen.text
        if give_up and refusals > _MOST_REFUSALS and "Cancel" in screen.labels:
            await player.tap("Cancel")
            return
        await step(player, rng, typed, never)
    raise AssertionError(f"the flow did not end:\n{player.screen}")
