"""Reading a message or a modal the way a player does."""

import re
import textwrap
from dataclasses import dataclass, field

BUTTON, SELECT, TEXT_INPUT, TEXT, LABEL, UPLOAD = 2, 3, 4, 10, 18, 19
GALLERY = 12
PRIMARY, SUCCESS = 1, 3
_PHONE_LINE = 30


def walk(components):
    for component in components:
        yield component
        if children := component.get("components"):
            yield from walk(children)
        if child := component.get("accessory") or component.get("component"):
            yield from walk([child])


def plain(markdown):
    """The text as it reads, without the markup that the bot added."""
    text = re.sub(r"(?m)^(#{1,3}|-#) |(?<!\\)\*\*", "", markdown)
    return re.sub(r"\\(.)", r"\1", text).replace("\u200b", "")


def best(candidates, wanted, label=lambda candidate: candidate["label"]):
    """The candidate whose label is, starts with, or contains what is wanted."""
    for matches in (str.__eq__, str.startswith, str.__contains__):
        for candidate in candidates:
            if matches(label(candidate), wanted):
                return candidate
    return None


@dataclass
class Question:
    """A label, and the widgets under it. A long list has several menus."""

    label: str
    widgets: list = field(default_factory=list)

    @property
    def counts(self):
        """One tap on it adds one."""
        return ":add:" in self.widgets[0]["custom_id"]

    @property
    def options(self):
        return [o for widget in self.widgets for o in widget.get("options", [widget])]


@dataclass
class Screen:
    components: list
    content: str = ""
    title: str = ""
    is_modal: bool = False

    def _of(self, *kinds):
        return [c for c in walk(self.components) if c["type"] in kinds]

    @property
    def markdown(self):
        return "\n".join(filter(None, [self.content, *(c["content"] for c in self._of(TEXT))]))

    @property
    def text(self):
        labels = [c["label"] for c in self._of(LABEL)]
        return "\n".join(filter(None, [self.title, plain(self.markdown), *labels]))

    @property
    def buttons(self):
        return self._of(BUTTON)

    @property
    def menus(self):
        return self._of(SELECT)

    @property
    def pictures(self):
        return [item["media"]["url"] for gallery in self._of(GALLERY) for item in gallery["items"]]

    @property
    def labels(self):
        """Of every button and menu entry."""
        entries = [option for menu in self.menus for option in menu["options"]]
        return [control["label"] for control in [*self.buttons, *entries]]

    @property
    def in_flow(self):
        return self.is_modal or any(":flow:" in c["custom_id"] for c in self._of(BUTTON, SELECT))

    @property
    def onward(self):
        """The flow's primary or success buttons."""
        own = [button for button in self.buttons if ":flow:" in button["custom_id"]]
        return [button for button in own if button["style"] in (PRIMARY, SUCCESS)]

    @property
    def questions(self):
        if self.is_modal:
            return [Question(c["label"], [c["component"]]) for c in self._of(LABEL)]
        return self._under_labels(":(answer|add):")

    def taking_back(self, label):
        return next(
            question for question in self._under_labels(":take:") if question.label == label
        )

    def _under_labels(self, operation):
        found = []
        for component in self._of(TEXT, BUTTON, SELECT):
            if component["type"] == TEXT:
                found.append(Question(plain(component["content"]).partition("\n")[0]))
            elif re.search(operation, component["custom_id"]) and not component[
                "custom_id"
            ].endswith("="):
                found[-1].widgets.append(component)
        return [question for question in found if question.widgets]

    @property
    def phone_lines(self):
        """Of text, at the 30 characters that a 390 px line holds."""
        lines = filter(str.strip, plain(self.markdown).splitlines())
        return sum(len(textwrap.wrap(line, _PHONE_LINE)) for line in lines)

    @property
    def identity(self):
        """The same for as long as a player would call it the same screen."""
        if self.in_flow and not self.is_modal:
            own = next(
                c["custom_id"] for c in self._of(BUTTON, SELECT) if ":flow:" in c["custom_id"]
            )
            return own.split(".")[1], *(q.label.partition(" · ")[0] for q in self.questions)
        return (self.text if self.is_modal else self.text.partition("\n")[0],)

    def __str__(self):
        return f"{self.text}\n{self.labels}"
