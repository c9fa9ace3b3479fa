"""What a change of the map does to the attacks that are still to be played."""

from rules.campaign.game import AnyGame
from rules.engine.log import Log, Note
from rules.season.battles.naming import title_of, who_plays
from rules.season.ledger import current
from rules.season.play import attacks

_HEADING = "Attacks"


def tell(was: AnyGame, now: AnyGame, log: Log) -> None:
    """Say which are off, set against another side or on again, as saving `now` will make them."""
    pack = current.pack(now)
    if not (pack and pack.targets):
        return
    now = now.editable()
    attacks.follow_the_map(now)
    before, after = ({one.id: one for one in attacks.unplayed(game)} for game in (was, now))
    for id in before | after:
        old, new = before.get(id), after.get(id)
        if old and new and who_plays(was, old) == who_plays(now, new):
            continue
        if old and new:
            line = f"{title_of(now, new)} is now {who_plays(now, new)}"
        elif old:
            line = f"{title_of(was, old)} is off, and was {who_plays(was, old)}"
        elif new:
            line = f"{title_of(now, new)} is to be played: {who_plays(now, new)}"
        log.pings += was.directory.players_of(old.rosters) if old else []
        for notes in (log.brief, log.notes):
            notes.append(Note(text=line, heading=_HEADING))
