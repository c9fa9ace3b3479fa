from rules.sheets import Button, Line


class Refusal(Exception):
    """One sentence for the player: what is wrong and what to do. Nothing is changed."""

    def __init__(self, sentence: Line, *buttons: Button) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.buttons = buttons
