"""One person with a phone: what they see, and what they can tap."""

import json

from tests.support.screens import BUTTON, TEXT_INPUT, Screen, best

_MOST_STEPS = 80


class Player:
    def __init__(self, club, member):
        self.club = club
        self.member = member
        self.id = member.id
        self.channel = club.channel
        self.result = None
        """The latest interaction."""
        self.message = None
        """The latest message that answered one."""
        self.steps = 0
        """Clicks, picks and submissions since the last slash command."""

    @property
    def screen(self):
        if modal := self.result.modal:
            return Screen(modal["components"], title=modal["title"], is_modal=True)
        return self.club.read(self.message) if self.message else Screen([])

    @property
    def text(self):
        return self.screen.text

    @property
    def refusal(self):
        """The private sentence that the player was just refused with."""
        assert self.message.is_ephemeral and not self.screen.in_flow, str(self.screen)
        assert "\n" not in self.text and self.text.endswith("."), self.text
        return self.text

    async def _did(self, action):
        self.steps += 1
        self.result = await action
        await self.club.answered(self.result)
        self.club.check(self.result)
        self.message = self.club.stored(self.result) or self.message
        assert len(self.screen.onward) <= 1, f"more than one way onward: {self.screen}"
        if self.club.restart_between_steps:
            await self.club.restart()
        return self

    async def slash(self, command, /, **options):
        options = {k: v.member if isinstance(v, Player) else v for k, v in options.items()}
        self.club.tick()
        self.steps, self.message = -1, None
        return await self._did(self.member.slash(self.channel, command, **options))

    async def suggestions(self, command, option, typed="", **filled):
        filled = {k: v.member if isinstance(v, Player) else v for k, v in filled.items()}
        choices = await self.member.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(0 < len(c["name"]) <= 100 and len(c["value"]) <= 100 for c in choices)
        return {choice["name"]: choice["value"] for choice in choices}

    async def forge(self, target):
        """Use a control by its target or raw id, whether or not any message offers it."""
        return await self._did(self.club.forge(self.member, self.channel, target))

    async def use(self, widget, values=(), on=None):
        on, custom_id = self.club.handle(on or self.message), widget["custom_id"]
        if widget["type"] == BUTTON:
            return await self._did(self.member.click(on, custom_id=custom_id))
        return await self._did(self.member.select(on, list(values), custom_id=custom_id))

    async def tap(self, label, on=None):
        """A button or a menu's entry, on the player's own screen or on a public message."""
        screen = self.club.read(on) if on else self.screen
        controls = [(button, button, ()) for button in screen.buttons]
        controls += [(o, menu, [o["value"]]) for menu in screen.menus for o in menu["options"]]
        found = best(controls, label, lambda control: control[0]["label"])
        assert found, f"nothing to tap for {label!r} on:\n{screen}"
        return await self.use(found[1], found[2], on)

    async def submit(self, values):
        return await self._did(self.member.submit_modal(self.result, values))

    async def fill(self, answers):
        """Submit the modal with these answers, by label, and the rest as they came filled in."""
        values, pending = {}, self._match(answers)
        for at, question in enumerate(self.screen.questions):
            widget = question.widgets[0]
            given = answers.pop(pending[at]) if at in pending else None
            if widget["type"] == TEXT_INPUT:
                value = widget.get("value", "") if given is None else str(given)
            elif given is None:
                value = [option["value"] for option in question.options if option.get("default")]
            else:
                value = [option["value"] for option in self._options(question, given)]
            assert value or not widget.get("required"), f"{question.label!r} needs an answer"
            values[widget["custom_id"]] = value
        return await self.submit(values)

    def _match(self, answers):
        """The key in `answers` for each question on the screen that has one."""
        questions, matched = list(enumerate(self.screen.questions)), {}
        for key in answers:
            unmatched = [(at, question) for at, question in questions if at not in matched]
            if found := best(unmatched, key.partition("|")[0], lambda pair: pair[1].label):
                matched[found[0]] = key
        return matched

    def _options(self, question, given):
        wanted = given if isinstance(given, list) else [given]
        found = [best(question.options, str(label)) for label in wanted]
        assert all(found), f"{wanted} not all in {[o['label'] for o in question.options]}"
        return found

    async def _answer_on_message(self, question, given):
        chosen = self._options(question, given)
        if question.widgets[0]["type"] == BUTTON:
            return await self.use(chosen[0])
        lone = len(question.widgets) == 1
        for menu in question.widgets:
            values = [option["value"] for option in menu["options"] if option in chosen]
            ticked = [option["value"] for option in menu["options"] if option.get("default")]
            if lone or (values != ticked and (values or not menu["min_values"])):
                await self.use(menu, values)
        return self

    async def finish(self, answers=None, *, until=None):
        """Take the flow to its end by the shortest way, or to the screen that offers `until`.

        `answers` maps the start of a question's label to typed text, an option's label or a list
        of them. Every other question takes its default. Each answer is used once: for a label
        that comes up again, add a key such as "Label|2".
        """
        answers = dict(answers or {})
        for _ in range(_MOST_STEPS):
            screen = self.screen
            assert "⚠️" not in screen.text or not screen.in_flow, str(screen)
            if not screen.in_flow or until in screen.labels:
                assert not answers, f"never asked {[*answers]}; stopped at:\n{screen}"
                assert not until or until in screen.labels, str(screen)
                return self
            if screen.is_modal:
                await self.fill(answers)
            elif matched := self._match(answers):
                at, key = min(matched.items())
                await self._answer_on_message(screen.questions[at], answers.pop(key))
            elif "Keep these" in screen.labels and not any(
                key.partition("|")[0].rstrip("?") in screen.text for key in answers
            ):
                await self.tap("Keep these")
            else:
                assert screen.onward, f"no answer for:\n{screen}"
                await self.use(screen.onward[0])
        raise AssertionError(f"the flow did not end:\n{self.screen}")

    async def run(self, command, answers=None, /, **options):
        """A slash command and its whole flow, which must end by saving something."""
        await self.slash(command, **options)
        await self.finish(answers)
        assert "✓" in self.text, str(self.screen)
        return self

    async def all_pages(self):
        """The text of every page of the present screen."""
        texts = [self.text]
        while "Next page ▶" in self.screen.labels:
            texts.append((await self.tap("Next page ▶")).text)
        return "\n".join(texts)

    async def export(self, **options):
        await self.slash("roster export", **options)
        return json.loads(self.club.file(self.message, ".json"))["roster"]
