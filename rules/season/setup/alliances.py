"""`/organiser alliances`."""

from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Text
from rules.engine.refusal import Refusal
from rules.engine.text import typed_names
from rules.season.packs.models import Alliance, Phase
from rules.season.packs.names import key
from rules.season.setup.adopting import edit, own_pack
from rules.season.setup.renaming import retyped


def _without_notes_for_others(phase: Phase, kept: set[str]) -> Phase:
    if isinstance(phase.note, str):
        return phase
    return phase.edited(note=[n for n in phase.note if key(n.alliance) in kept])


def name_alliances(game: AnyGame, ask: Ask, log: Log) -> None:
    pack = own_pack(game)
    question = Text(
        "alliances",
        "Alliances",
        hint="One a line. Each player picks one on joining.",
        default="\n".join(alliance.name for alliance in pack.alliances),
        optional=bool(pack.alliances),
        lines=True,
        limit=limits.NOTE,
    )
    names = typed_names(ask.one("Alliances", question))
    for counter in pack.counters:
        if counter.holder == "alliance" and not names:
            raise Refusal(
                f"Alliances hold {counter.name}, so change that with /organiser counters first."
            )
    pack = retyped(ask, pack, "alliances", names)
    were = {alliance.name: alliance.was for alliance in pack.alliances}
    alliances = [Alliance(name=name, was=were.get(name, "")) for name in names]
    kept = {key(name) for name in ("", *names)}
    new = pack.edited(alliances=alliances)
    if "alliance" in (pack.places_held_by, new.places_held_by):
        places = [p if key(p.holder) in kept else p.edited(holder="") for p in pack.places]
        new = new.edited(places=places)
    phases = [_without_notes_for_others(phase, kept) for phase in pack.phases]
    edit(game, log, pack, new.edited(phases=phases))
