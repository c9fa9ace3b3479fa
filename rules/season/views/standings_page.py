"""The standings' page, and the choice of what it ranks by."""

from dataclasses import dataclass, replace
from typing import Self
from zlib import crc32

from rules.campaign.game import AnyGame
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Control, Menu, Sheet, Target
from rules.season.ledger import current, phase_text
from rules.season.packs.models import Counter
from rules.season.standings import scored, wins
from rules.season.standings.atlas import has_map
from rules.season.views import pages

_THIS_PHASE = "phase"


def _code(counter: Counter) -> str:
    """A counter's id may be too long for a control, so a checksum stands for it."""
    return f"{crc32(counter.id.encode()):x}"


@dataclass(frozen=True)
class Choice:
    """What the page shows. The default is the whole campaign, by its score."""

    this_phase: bool = False
    counter: Counter | None = None

    @classmethod
    def from_subject(cls, game: AnyGame, subject: str) -> Self:
        span, _, code = subject.partition("/")
        pack = current.pack(game)
        counter = next((one for one in pack.counters if _code(one) == code), None) if pack else None
        if code and counter is None:
            raise Refusal("That counter has been removed, so use /campaign standings again.")
        return cls(span == _THIS_PHASE and current.has_phases(game), counter)

    @property
    def subject(self) -> str:
        span = _THIS_PHASE if self.this_phase else ""
        return f"{span}/{_code(self.counter)}" if self.counter else span

    @property
    def target(self) -> Target:
        return Target("standings", subject=self.subject)


def _latest_phase(game: AnyGame) -> tuple[int, str]:
    """The number and name of the present phase, or of the last once that has ended."""
    season = current.season(game)
    number = season.phase if current.phase(game) else len(season.ended)
    phase = season.pack.phase(number) if season.pack else None
    return number, phase.name if phase else ""


def sheet(game: AnyGame, choice: Choice) -> Sheet:
    """A pack's score needs no roster, so there the honours are a tap away."""
    phase, name = _latest_phase(game) if choice.this_phase else (0, "")
    if choice.counter or scored.is_scored(game):
        blocks = scored.Table(game, phase, choice.counter).blocks()
    else:
        blocks = pages.damaged_rosters(game)
        if phase:
            blocks += wins.table(game, wins.placings(game, phase), phase)
        else:
            blocks += scored.whole_standings(game)
    beside = [Button("Map", Target("map"))] if has_map(game) else []
    return Sheet(
        f"Standings by {choice.counter.name}" if choice.counter else "Standings",
        [game.campaign.name, f"Gained in {name} alone" if phase else phase_text.phase_title(game)],
        blocks or [Block(lines=["Nobody has joined yet."])],
        [*beside, *pages.beside_standings(game)],
    )


def other_choices(game: AnyGame, choice: Choice) -> list[Control]:
    pack, controls = current.pack(game), list[Control]()
    if current.has_phases(game):
        label = "Whole campaign" if choice.this_phase else "This phase"
        controls.append(Button(label, replace(choice, this_phase=not choice.this_phase).target))
    # A counter that is the whole score is offered only as that, with its tie-breaks.
    counters = [c for c in pack.counters if c.id != scored.lone_counter(pack)] if pack else []
    usual = scored.score_name(pack) if pack and pack.ranks else "Wins and draws"
    entries = [
        Button(counter.name if counter else usual, replace(choice, counter=counter).target)
        for counter in (None, *counters)
        if counter != choice.counter
    ]
    return [*controls, Menu("Rank by", entries)]
