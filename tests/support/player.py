"""One person with a phone: what they see, and what they can tap."""

import json
import re

from tests.support.screens import BUTTON, SELECT, TEXT_INPUT, UPLOAD, Screen, best

_MOST_STEPS = 80
_LATER = "Later in the list ▶"


def _taps(widget, values):
    if widget["type"] == BUTTON:
        return 1
    changed = len(set(values) ^ {o["value"] for o in widget["options"] if o.get("default")})
    if widget["type"] != SELECT:
        return changed
    return 2 + changed if widget.get("max_values", 1) > 1 else 2


class Player:
    def __init__(self, club, member):
        self.club = club
        self.member = member
        self.id = member.id
        self.channel = club.channel
        self.army = ""
        """With several armies, the one that is meant. Any question about that is then answered."""
        self.acting_for = None
        self.result = None
        """The latest interaction."""
        self.message = None
        """The latest message that answered one."""
        self.steps = 0
        """Clicks, picks and submissions since the last slash command."""
        self.taps, self.screens = 0, []
        """Since `start_counting`. A button or checkbox is a tap, a menu two and one for each tick
        changed, a text box one, Submit one, and a command three and two for each option."""

    def start_counting(self):
        self.taps, self.screens = 0, []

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
        before, in_modal = self.club.foot(self), self.result and self.screen.is_modal
        self.result = await action
        await self.club.answered(self.result)
        self.club.check(self.result)
        self.message = self.club.stored(self.result) or self.message
        assert len(self.screen.onward) <= 1, f"more than one way onward: {self.screen}"
        unseen_posts = (foot := self.club.foot(self)) and (in_modal or foot != before)
        if unseen_posts and self.screen.in_flow and not self.screen.is_modal:
            assert self.club.newest(self) is self.message, f"a post hides the way on: {self.screen}"
        if self.screens[-1:] != [self.screen.identity]:
            self.screens.append(self.screen.identity)
        if self.club.restart_between_steps:
            await self.club.restart()
        return await self._say_which_army()

    async def _say_which_army(self):
        title = self.screen.markdown.partition("\n")[0] if not self.screen.is_modal else ""
        theirs = re.fullmatch(r"## Which army did (\w+) bring\?", title)
        whose = self.club.players[theirs[1]] if theirs else self.acting_for or self
        if whose.army and (theirs or title == "## Which army?"):
            return await self.tap(whose.army)
        return self

    async def slash(self, command, /, **options):
        self.acting_for = options.get("player")
        options = {k: v.member if isinstance(v, Player) else v for k, v in options.items()}
        self.club.tick()
        self.steps, self.message = -1, None
        self.taps += 3 + 2 * len(options)
        return await self._did(self.member.slash(self.channel, command, **options))

    async def navigate(self, command, /, *labels):
        """Run a slash command, and then tap each of these controls in turn."""
        await self.slash(command)
        for label in labels:
            await self.tap(label)
        return self

    async def suggestions(self, command, option, typed="", **filled):
        filled = {k: v.member if isinstance(v, Player) else v for k, v in filled.items()}
        choices = await self.member.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(0 < len(c["name"]) <= 100 and len(c["value"]) <= 100 for c in choices)
        return {choice["name"]: choice["value"] for choice in choices}

    async def forge(self, target):
        """Use a control by its target or raw id, whether or not any message offers it.

        This is for a control that the player cannot reach, such as a stale one or somebody else's,
        and for walking every action by name. A control that is on a screen is tapped.
        """
        return await self._did(self.club.forge(self.member, self.channel, target))

    async def use(self, widget, values=(), on=None):
        message, custom_id = on or self.message, widget["custom_id"]
        self.taps += _taps(widget, values)
        if widget["type"] == BUTTON:
            return await self._did(
                self.member.click(self.club.handle(message), custom_id=custom_id)
            )
        if self.club.clients.sends(widget, values):
            await self._did(
                self.member.select(self.club.handle(message), list(values), custom_id=custom_id)
            )
            self.club.check_pick(widget, self.result, message)
        return self

    async def tap(self, label, on=None):
        """A button or a menu's entry, on the player's own screen or on a public message."""
        screen = self.club.read(on) if on else self.screen
        controls = [(button, button, ()) for button in screen.buttons]
        controls += [(o, menu, [o["value"]]) for menu in screen.menus for o in menu["options"]]
        found = best(controls, label, lambda control: control[0]["label"])
        assert found, f"nothing to tap for {label!r} on:\n{screen}"
        return await self.use(found[1], found[2], on)

    async def submit(self, values):
        for widget in (question.widgets[0] for question in self.screen.questions):
            given = values.get(widget["custom_id"], "")
            if widget["type"] == TEXT_INPUT:
                self.taps += given != widget.get("value", "")
            elif widget["type"] == UPLOAD:
                self.taps += 2 * len(given)
            elif self.club.clients.sends(widget, given):
                self.taps += _taps(widget, given)
        self.taps += 1
        return await self._did(self.member.submit_modal(self.result, values))

    async def fill(self, answers):
        """Submit the modal with these answers, by label, and the rest as they came filled in."""
        values, pending = {}, self._match(answers)
        for at, question in enumerate(self.screen.questions):
            widget = question.widgets[0]
            given = answers.pop(pending[at]) if at in pending else None
            if widget["type"] == TEXT_INPUT:
                value = widget.get("value", "") if given is None else str(given)
            elif widget["type"] == UPLOAD:
                value = [given] if given else []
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

    def _counts_left(self, answers):
        """A count at 0 may share its screen with the preview."""
        return any(self.screen.questions[at].counts for at in self._match(answers))

    def _options(self, question, given):
        wanted = given if isinstance(given, list) else [given]
        found = [best(question.options, str(label)) for label in wanted]
        assert all(found), f"{wanted} not all in {[o['label'] for o in question.options]}"
        return found

    async def _count(self, at, given):
        """Tap until each item named has this many."""
        for name, wanted in given.items():
            for _ in range(_MOST_STEPS):
                question = self.screen.questions[at]
                (option,) = self._options(question, name)
                shown = re.search(r" ×(\d+)$", option["label"])
                if (now := int(shown[1]) if shown else 0) == int(wanted):
                    break
                if now > int(wanted):
                    label = question.label
                    await self.tap("Take one back")
                    question = self.screen.taking_back(label)
                    (option,) = self._options(question, name)
                menu = next((w for w in question.widgets if option in w.get("options", [])), None)
                await (self.use(menu, [option["value"]]) if menu else self.use(option))
        return self

    async def answer_on_message(self, at, given):
        question = self.screen.questions[at]
        if question.counts:
            return await self._count(at, given)
        while (
            isinstance(given, str)
            and not best(question.options, given)
            and _LATER in self.screen.labels
        ):
            question = (await self.tap(_LATER)).screen.questions[at]
        chosen = self._options(question, given)
        if question.widgets[0]["type"] == BUTTON:
            for label in (button["label"] for button in chosen):
                await self.use(best(self.screen.questions[at].options, label))
            return self
        for part, menu in enumerate(question.widgets):
            values = [option["value"] for option in menu["options"] if option in chosen]
            if self.club.clients.sends(menu, values) and (values or not menu["min_values"]):
                # A pick gives every menu on the message a new id.
                await self.use(self.screen.questions[at].widgets[part], values)
        return self

    async def finish(self, answers=None, *, until=None):
        """Take the flow to its end by the shortest way, or to the screen that offers `until`.

        `answers` maps the start of a question's label to typed text, an option's label or a list
        of them, or for counts to a dict by label. Every other question takes its default. Each
        answer is used once: for a label that comes up again, add a key such as "Label|2".
        """
        answers = dict(answers or {})
        for _ in range(_MOST_STEPS):
            screen = self.screen
            is_refused = "⚠️" in screen.text and screen.in_flow
            assert not is_refused or until == "Ask an organiser", str(screen)
            if not screen.in_flow or (until in screen.labels and not self._counts_left(answers)):
                assert not answers, f"never asked {[*answers]}; stopped at:\n{screen}"
                assert not until or until in screen.labels, str(screen)
                return self
            if screen.is_modal:
                await self.fill(answers)
            elif matched := self._match(answers):
                at, key = min(matched.items())
                await self.answer_on_message(at, answers.pop(key))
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
