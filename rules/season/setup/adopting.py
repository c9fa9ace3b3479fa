"""Making a pack the campaign's own, wherever it came from, and saying what that changes."""

from collections.abc import Mapping

from rules.campaign.game import AnyGame
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.text import count
from rules.season import current
from rules.season.house_rules import change_settings
from rules.season.kinds import SEASON
from rules.season.ledger import phases
from rules.season.packs.checking import checked
from rules.season.packs.game_rules import as_played, changed_settings
from rules.season.packs.models import ANY, Pack, Value
from rules.season.packs.preview import preview
from rules.season.packs.removals import removals
from rules.season.play.joining import PICK_ALLIANCE

FORMS = (
    Button("Alliances", do("alliances")),
    Button("Counters", do("counters")),
    Button("Places", do("places")),
    Button("Phases", do("phases")),
)


def own_pack(game: AnyGame) -> Pack:
    """The campaign's, or an empty one for the forms to fill."""
    return current.pack(game) or Pack(name=game.campaign.name, system=ANY)


def played_pack(game: AnyGame) -> Pack:
    """With the house rules and tables now in force, for a download or a copy."""
    return as_played(own_pack(game), game.system, game.settings, game.campaign.tables)


def apply_settings(game: AnyGame, log: Log, values: Mapping[str, Value]) -> None:
    wanted = changed_settings(game.settings, values)
    change_settings(game, {name: getattr(wanted, name) for name in values}, log)


def adopt(game: AnyGame, log: Log, pack: Pack) -> None:
    """Play a checked pack from now on. What it removes is logged first."""
    old, was_over = current.pack(game), current.phase(game) is None
    for line in removals(old, pack, game.system):
        log.line(line, "❗ This removes")
    phases.adopt(game.document(SEASON), pack, current.next_position(game))
    if old and was_over and (reopened := current.phase(game)):
        log.line(f"{reopened.name} opens.")
        apply_settings(game, log, reopened.settings)
    if old is None and game.permanent.battles:
        note = "Battles already reported earn nothing. /organiser grant can make up for them."
        log.private.append(Block(small=note))
    joined = current.alliances(game)
    unallied = [r for r in game.directory.active if pack.alliances and r.id not in joined]
    if unallied and (old is None or old.alliances != pack.alliances):
        waiting = f"{count(len(unallied), 'player')} yet to pick an alliance."
        log.public.append(Block(lines=[waiting]))
        log.buttons.append(PICK_ALLIANCE)
        log.pings += [roster.player for roster in unallied]


def edit(game: AnyGame, log: Log, **changes: object) -> None:
    """What each short form ends with. It logs the parts of the pack that now read differently."""
    old = own_pack(game)
    pack = checked(old.model_copy(update=changes), game.system)
    if pack == old:
        raise Refusal("Nothing is different, so change something or cancel.")
    adopt(game, log, pack)
    before = preview(old, game.system)
    for block in preview(pack, game.system):
        for line in block.lines if block not in before else ():
            log.line(str(line), block.heading)
    if not log.notes:
        log.line("Updated.")
    log.offers += FORMS
