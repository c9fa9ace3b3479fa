"""How a battlegroup, its engines and its battles are shown."""

from rules.campaign.system import Hero, Standing
from rules.engine.sheets import Block, Button, Sheet, do, unit_card, view
from rules.engine.text import count, dotted, find
from rules.games.titans.battle import damage
from rules.games.titans.battle.muster import lost_earlier
from rules.games.titans.data import weapons
from rules.games.titans.data.models import Engine, Titans
from rules.games.titans.roster.changes import enter_figures_buttons
from rules.games.titans.roster.record import history
from rules.games.titans.views import reference


def _record(engine: Engine) -> str:
    losses = engine.total("losses")
    lost = count(losses, "loss", "losses") if losses else ""
    return dotted(count(engine.battles, "battle"), count(engine.kills, "kill"), lost)


def _state(game: Titans, engine: Engine) -> str:
    if engine.wrecked:
        return "Lost for good"
    lasting = damage.summary(engine) if game.settings.lasting_damage else []
    return f"🩹 {', '.join(lasting)}" if lasting else ""


def roster_sheet(game: Titans) -> Sheet:
    group = game.roster
    blocks = [
        Block(
            dotted(game.name_of(engine), engine.kind.name),
            [_record(engine), _state(game, engine)],
            ", ".join(engine.weapons[mount.id] for mount in engine.mounts),
            entry=Button(game.name_of(engine), unit_card(engine.id), hint=engine.kind.name),
        )
        for engine in group.engines
    ]
    colours = group.legion.effect
    return Sheet(
        lines=[dotted(group.legion.name, group.patron), f"Colours: {colours}" if colours else ""],
        blocks=blocks or [Block(lines=["No engines yet."])],
        controls=[
            Button("Add an engine", do("add")),
            Button("Legion", do("legion")),
            Button("Armoury", view("armoury")),
        ],
        menu_prompt="Open an engine",
    )


def unit_sheet(game: Titans) -> Sheet:
    engine = find(game.roster.engines, game.subject, "engine")
    blocks = [Block(lines=reference.stat_lines(engine.kind))]
    for mount in engine.mounts:
        weapon = weapons.named(engine.weapons[mount.id], game.state.imperial)
        heading = f"{mount.name} ({mount.arc}): {weapon.name}"
        blocks.append(Block(heading, reference.weapon_lines(weapon), weapon.rule))
    blocks += reference.location_blocks(engine.kind)
    if game.settings.lasting_damage and not engine.wrecked and (lasting := damage.summary(engine)):
        blocks.insert(0, Block("Lasting damage", lasting))
    blocks += history(game, engine)
    won = f"{engine.total('victories')} won" if engine.record else ""
    heading = dotted(engine.kind.name, won, "lost for good" if engine.wrecked else "")
    controls = [
        Button("Refit or rename", do("edit", engine.id)),
        Button("Remove", do("remove", engine.id), "danger"),
        *enter_figures_buttons(game, engine),
    ]
    return Sheet(game.name_of(engine), [heading, _record(engine)], blocks, controls)


def armoury(game: Titans) -> Sheet:
    blocks = [
        Block(weapon.name, reference.weapon_lines(weapon), weapon.rule)
        for weapon in weapons.armoury(game.state.imperial)
    ]
    enter = Button("Enter Imperial figures", do("profile"))
    return Sheet("Armoury", blocks=blocks, controls=[enter])


def standing(game: Titans) -> Standing:
    group = game.roster
    heroes = [Hero(game.name_of(e), e.kills, count(e.kills, "kill")) for e in group.engines]
    kills = sum(hero.merit for hero in heroes)
    return Standing(kills, count(kills, "kill"), group.patron, heroes)


def battle_panel(game: Titans) -> Sheet:
    lines = []
    for roster in game.battle.rosters:
        sheets = game.side_of(roster).fielded
        standing = sum(not sheet.engine.destroyed for sheet in sheets)
        state = f"{standing} of {len(sheets)} standing" if sheets else "tap Muster for sheets"
        lines.append(f"{game.battle.seat(roster).name}: {state}")
        lines += lost_earlier(game.about(roster))
    return Sheet(blocks=[Block("Engines", lines)])
