from dataclasses import replace

from rules.engine.sheets import Button, Line


class Refusal(Exception):
    """One sentence for the player: what is wrong and what to do. Nothing is changed."""

    def __init__(self, sentence: Line, *buttons: Button, question: str = "") -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.buttons = buttons
        self.question = question
        """The key of the answer that caused it, where that was not on the last screen."""

    def for_roster(self, roster: int) -> "Refusal":
        """The same refusal, with buttons that act for this roster whoever taps them."""
        aimed = (
            replace(b, target=replace(b.target, roster=b.target.roster or roster))
            for b in self.buttons
        )
        return Refusal(self.sentence, *aimed)
