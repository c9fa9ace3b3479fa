"""Making a pack the campaign's own, wherever it came from, and saying what that changes."""

from collections.abc import Mapping

from rules.campaign.game import AnyGame
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.text import count
from rules.season.ledger import current, phases
from rules.season.ledger.held import held_by_removed
from rules.season.ledger.kinds import SEASON
from rules.season.ledger.records import Holder
from rules.season.ledger.retelling import RENAMED, note_renames
from rules.season.ledger.scores import Ranked, standings
from rules.season.packs import identity
from rules.season.packs.checking import checked
from rules.season.packs.game_rules import as_played
from rules.season.packs.models import ANY, SORTS, Pack, Value
from rules.season.packs.names import key
from rules.season.packs.preview import first_few, preview
from rules.season.packs.removals import removals
from rules.season.play.joining import PICK_ALLIANCE
from rules.season.setup.house_rules import change_settings
from rules.season.standings import scored

FORMS = (
    Button("Alliances", do("alliances")),
    Button("Counters", do("counters")),
    Button("Places", do("places")),
    Button("Phases", do("phases")),
)


def own_pack(game: AnyGame) -> Pack:
    """The campaign's pack as written, or an empty one for the forms to fill."""
    return current.written_pack(game) or Pack(name=game.campaign.name, system=ANY)


def played_pack(game: AnyGame) -> Pack:
    """The campaign's pack with the house rules and tables now in force, to download or copy."""
    return as_played(own_pack(game), game.system, game.settings, game.campaign.tables)


def apply_settings(game: AnyGame, log: Log, values: Mapping[str, Value]) -> None:
    season = current.season(game)
    begun = season.pack.phases[: season.phase] if season.pack else []
    by_phase = {name for phase in begun for name in phase.settings if name in values}
    change_settings(game, values, log, by_phase)


def _scores(game: AnyGame) -> dict[Holder, Ranked]:
    """The standing of each ranked side, once there has been a battle."""
    if not (game.permanent.battles and scored.is_scored(game)):
        return {}
    return {row.holder: row for row in standings(current.ledger(game))}


def _log_losses_and_renames(game: AnyGame, log: Log, old: Pack, pack: Pack) -> None:
    name = identity.present_names(pack)
    lost = removals(identity.written(old, name), identity.written(pack), game.system)
    if pack.removed != old.removed:
        lost += held_by_removed(current.ledger(game), pack)
    for line in lost:
        log.line(line, "❗ This removes")
    for sort in SORTS:
        for part in old.parts(sort):
            if name(sort, part.id) != part.name:
                log.line(f"{part.name} → {name(sort, part.id)}", RENAMED)


def _check_played_phases_stay(game: AnyGame, old: Pack, pack: Pack) -> None:
    """Records know a phase by its number, so one that has begun can't be given another."""
    season, ids = current.season(game), [phase.id for phase in pack.phases]
    begun = old.phases[: season.phase] if season.ended or game.permanent.battles else []
    for number, phase in enumerate(begun, 1):
        if phase.id in ids and ids.index(phase.id) + 1 != number:
            raise Refusal(
                f"{phase.name} has begun as phase {number}, so keep it there, "
                "and move or add only the phases that come after."
            )


def _still_bound(game: AnyGame, pack: Pack) -> dict[str, int]:
    """The starting holders that a new pack keeps: those that it names as the old one does."""
    old, starting = current.pack(game), current.starting_holders(game)
    if old is None or not starting:
        return {}
    names, given = game.directory.names, {place.id: key(place.holder) for place in old.places}
    return {
        place.id: roster
        for place in pack.places
        if (roster := starting.get(place.id))
        and key(place.holder) in (given[place.id], key(names[roster]))
    }


def adopt(game: AnyGame, log: Log, written: Pack) -> None:
    """Play a checked pack from now on. What it removes, renames or rescores is logged first."""
    old, was, position = current.pack(game), current.phase(game), current.next_position(game)
    pack, before = identity.played(written, old, position), _scores(game)
    if old:
        _check_played_phases_stay(game, old, pack)
        _log_losses_and_renames(game, log, old, pack)
    current.members(game).starting = _still_bound(game, pack)
    phases.adopt(game.document(SEASON), pack, position)
    current.bind_starting_holders(game)
    note_renames(game, old)
    moved = [
        f"{row.name} {before[side].score:,} → {row.score:,}"
        for side, row in (_scores(game) if before else {}).items()
        if before.get(side, row).score != row.score
    ]
    if moved:
        log.line(first_few(moved), "❗ This changes the scores")
    now = current.phase(game)
    if old and now and not was:
        log.line(f"{now.name} opens.")
        apply_settings(game, log, now.settings)
    elif was and now and was.id != now.id and current.season(game).ended:
        log.line(f"{was.name} → {now.name}", "❗ This changes the present phase")
    if old is None and game.permanent.battles:
        note = "Battles already reported earn nothing. /organiser grant can make up for them."
        log.private.append(Block(small=note))
    joined = current.alliances(game)
    unallied = [r for r in game.directory.active if pack.alliances and r.id not in joined]
    if unallied and (old is None or old.alliance_ids != pack.alliance_ids):
        waiting = f"{count(len(unallied), 'player')} yet to pick an alliance."
        log.public.append(Block(lines=[waiting]))
        log.buttons.append(PICK_ALLIANCE)
        log.pings += [roster.player for roster in unallied]


def describe(game: AnyGame, log: Log, pack: Pack, old: Pack | None) -> None:
    """Log the parts of a pack that read differently from `old`. Settings log their own changes."""

    def parts(one: Pack) -> list[Block]:
        about, *rest = preview(one.edited(settings={}), game.system)
        return [Block("About", about.lines), *rest]

    before = parts(old) if old else []
    for block in parts(pack):
        for line in block.lines if block not in before else ():
            log.line(str(line), block.heading)
    if not log.notes:
        log.line("Updated.")


def edit(game: AnyGame, log: Log, old: Pack, new: Pack) -> None:
    """Check and adopt a short form's changes to the pack. `old` has any renames that it made."""
    pack = checked(new if new.score else new.edited(tiebreak=[]), game.system)
    if pack == own_pack(game):
        raise Refusal("Nothing is different, so change something or cancel.")
    adopt(game, log, pack)
    describe(game, log, pack, old)
    log.offers += FORMS
