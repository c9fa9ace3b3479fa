"""What a control on a flow's screen says about itself."""

from typing import NamedTuple, Self

from rules.engine.sheets import whole_number


class Step(NamedTuple):
    """The subject of a `flow` target: `draft.screen.argument`."""

    draft: int
    screen: str
    """The screen that the control was drawn for."""
    argument: str = ""

    @classmethod
    def parse(cls, subject: str) -> Self:
        draft, screen, argument = (*subject.split(".", 2), "", "")[:3]
        return cls(whole_number(draft), screen, argument)

    def __str__(self) -> str:
        return f"{self.draft}.{self.screen}.{self.argument}"
