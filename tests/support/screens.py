"""Reading a message or a modal the way a player does."""

import re
from dataclasses import dataclass, field

BUTTON, SELECT, TEXT_INPUT, TEXT, LABEL = 2, 3, 4, 10, 18
PRIMARY, SUCCESS = 1, 3


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk(
            [component[key] for key in ("accessory", "component") if component.get(key)]
        )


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
        found = []
        for component in self._of(TEXT, BUTTON, SELECT):
            if component["type"] == TEXT:
                found.append(Question(plain(component["content"]).partition("\n")[0]))
            elif ":answer:" in component["custom_id"] and not component["custom_id"].endswith("="):
                found[-1].widgets.append(component)
        return [question for question in found if question.widgets]

    def __str__(self):
        return f"{self.text}\n{self.labels}"
