"""What the public battle card shows of each force."""

from rules.engine.sheets import Block, Button, Sheet, do
from rules.engine.text import dotted, shortened
from rules.games.knights.battle.lances import lance_blocks
from rules.games.knights.battle.muster import rerolls, rerolls_left
from rules.games.knights.data.models import Force, Knights
from rules.games.knights.data.units import Banner


def battle_panel(game: Knights) -> Sheet:
    blocks, controls = [], []
    for roster in game.battle.rosters:
        theirs = game.about(roster)
        if force := theirs.side.force:
            blocks += _force(theirs, force)
            controls += _commanders_reroll(theirs, force)
    return Sheet(blocks=blocks, controls=controls, menu_prompt="Spend a Veteran's re-roll")


def _commanders_reroll(game: Knights, force: Force) -> list[Button]:
    """The button goes at the foot of the card, since two forces are taller than a phone."""
    banner = game.side.unit(force.commander)
    if not isinstance(banner, Banner) or not rerolls_left(game, banner):
        return []
    spend = do("reroll", banner.id, roster=game.roster_id)
    return [Button(f"Re-roll: {shortened(game.seat.name, 24)}", spend)]


def _force(game: Knights, force: Force) -> list[Block]:
    side = game.side
    units = [unit for unit in side.units if unit.id in force.units]
    in_lances = {id for lance in force.lances for id in lance.banners}
    points = f"{sum(unit.cost for unit in units):,} of {force.level:,} points"
    names = side.names
    others = [names[unit.id] for unit in units if unit.id not in in_lances]
    blocks = [Block(f"{game.seat.name}: force", [points], section=True)]
    blocks += lance_blocks(side, force.lances)
    if others:
        blocks.append(Block("Outside the Lances" if in_lances else "Titans", others))
    # The commanding Banner comes first, then any other with a Seneschal or a re-roll.
    banners = [unit for unit in units if isinstance(unit, Banner)]
    for banner in sorted(banners, key=lambda banner: banner.id != force.commander):
        commands = banner.id == force.commander
        if commands or side.commander_of(banner) or banner.veteran:
            blocks.append(_banner(game, banner, names, commands=commands))
    return blocks


def _banner(game: Knights, banner: Banner, names: dict[str, str], *, commands: bool) -> Block:
    commander = game.side.commander_of(banner)
    name, lines, small = names[banner.id], [], ""
    if commander and commands:
        rules = [commander.quality, *commander.benefits]
        lines = [f"{names[commander.id]} commands", *map(str, rules)]
        small = "While on the field. A Quality helps only its own Household."
    elif commander or commands:
        lines = [f"With {names[commander.id]}" if commander else "Its High Scion commands"]
        small = "No special rules or Quality."
    total, left = rerolls(game, banner), rerolls_left(game, banner)
    if total:
        lines.append(f"Re-rolls: {left} of {total} left")
    spend = do("reroll", banner.id, roster=game.roster_id)
    # Buttons are few, so only the commander has one. Veterans share a menu.
    entry = Button(name, spend, hint=game.seat.name) if left and not commands else None
    return Block(dotted(name, "Veteran" if banner.veteran else ""), lines, small, entry=entry)
