"""A player who remembers what they have answered by the words on the screen, and nothing else."""

import re

from tests.support.screens import TEXT_INPUT

_MOST_STEPS = 200
_NUMBER_FIELD = len("-1,000,000,000")


def _named(option):
    return re.sub(r" ×\d+$", "", option["label"])


def _without_the_first(question, ticked):
    """Unticking the first is what moves the rest to other positions."""
    return [name for name in map(_named, question.options) if name in ticked][1:]


def _rolls(player):
    return len(re.findall(r"Roll \d+ ·", "".join(player.club.posts())))


class Wanderer:
    """Answers each new question at random. One that comes up again is mostly left as it is shown,
    since the player trusts it to hold their last answer."""

    def __init__(self, rng, typed):
        self.rng, self.typed, self.memory = rng, typed, {}
        self.rolls = 0
        """Those of this flow so far. After one, the same words may ask about a second honour."""

    def _key(self, screen, question):
        """A question is known by its label, the title, and any name above it."""
        title, *lines = screen.text.partition(f"\n{screen.questions[0].label}")[0].splitlines()
        names = [line for line in lines if line and not re.search(r"\d|⚠️| v ", line)]
        return (
            self.rolls,
            title.partition(" · ")[0],
            *names[-1:],
            question.label.partition(" · ")[0],
        )

    def _at_random(self, question):
        rng, widget = self.rng, question.widgets[0]
        if widget["type"] == TEXT_INPUT:
            if given := [text for label, text in self.typed.items() if label in question.label]:
                return given[0]
            number = widget["max_length"] == _NUMBER_FIELD
            return str(rng.randint(1, 9)) if number else f"Name {rng.randrange(1000)}"
        names = [*map(_named, question.options)]
        # Two honours that are chosen for one unit have the same screens, with no roll between.
        names = [name for name in names if name.startswith("Roll ")] or names
        if question.counts:
            return {name: rng.randint(1, 2) for name in rng.sample(names, min(len(names), 4))}
        if widget.get("max_values", 1) == 1 and widget.get("min_values", 1):
            return "No more" if "No more" in names and rng.random() < 0.5 else rng.choice(names)
        least = widget.get("min_values", 1)
        most = max(least, min(widget["max_values"], 3))
        return rng.sample(names, max(rng.randint(least, most), rng.randint(least, most)))

    def _remembered(self, screen, question):
        """The last answer, as far as it is still on offer. None if there is none."""
        last = self.memory.get(self._key(screen, question))
        if last is None or question.widgets[0]["type"] == TEXT_INPUT:
            return last
        names = [*map(_named, question.options)]
        if isinstance(last, dict):
            return {name: last[name] for name in names} if {*names} <= {*last} else None
        if isinstance(last, list):
            kept = [name for name in last if name in names]
            return kept if len(kept) >= question.widgets[0].get("min_values", 1) else None
        return last if last in names else None

    def _changes(self, screen):
        changes = {}
        for question in screen.questions:
            answer = self._remembered(screen, question)
            fickle, least = self.rng.random() < 0.6, question.widgets[0].get("min_values", 1)
            if (
                fickle
                and isinstance(answer, list)
                and answer[max(1, least) :]
                and "⚠️" not in screen.text
            ):
                answer = changes[question.label] = _without_the_first(question, answer)
            elif answer is None or "⚠️" in screen.text or self.rng.random() < 0.15:
                answer = changes[question.label] = self._at_random(question)
                if question.counts:
                    answer |= {n: 0 for n in map(_named, question.options) if n not in answer}
            self.memory[self._key(screen, question)] = answer
        return changes

    async def wander(self, player, *, backs):
        """Finish the flow, going Back up to so many times, but never once dice have been seen."""
        before = _rolls(player)
        for _ in range(_MOST_STEPS):
            screen, self.rolls = player.screen, _rolls(player) - before
            if not screen.in_flow:
                return
            last_chance = {"Roll", "Confirm"} & {*screen.labels}
            if (
                backs
                and not self.rolls
                and "Back" in screen.labels
                and (last_chance or self.rng.random() < 0.6)
            ):
                backs -= 1
                await player.tap("Back")
            else:
                await _give(player, self._changes(screen))
        raise AssertionError(f"the flow did not end:\n{player.screen}")

    async def repeat(self, player):
        """Give the last answers straight away."""
        before = _rolls(player)
        for _ in range(_MOST_STEPS):
            screen, self.rolls = player.screen, _rolls(player) - before
            if not screen.in_flow:
                return
            assert "⚠️" not in screen.text, str(screen)
            last = {q.label: self._remembered(screen, q) for q in screen.questions}
            await _give(player, {label: one for label, one in last.items() if one is not None})
        raise AssertionError(f"the flow did not end:\n{player.screen}")


async def _give(player, answers):
    """Change these answers on one screen, and go on from it."""
    screen = player.screen
    if screen.is_modal:
        await player.fill(answers)
        return
    for at, question in enumerate(screen.questions):
        if question.label in answers and player.screen.identity == screen.identity:
            await player.answer_on_message(at, answers[question.label])
    if player.screen.identity == screen.identity and not player.screen.is_modal:
        if player.screen.onward:
            await player.use(player.screen.onward[0])
        else:
            await player.answer_on_message(0, screen.questions[0].options[0]["label"])
