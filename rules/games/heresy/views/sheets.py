"""How a Registry, its Roster Cards and its battles are shown."""

from rules.common.forces import sheets
from rules.common.forces.armies import army_lines
from rules.common.forces.requisitions import menu
from rules.engine.sheets import Block, Button, Sheet, do, view
from rules.engine.text import count, dotted, find, listed
from rules.games.heresy.battle import conscripts, liberation
from rules.games.heresy.battle.rerolls import rerolls_left
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Character, Heresy, Unit, held_by, tagged
from rules.games.heresy.roster import internment, requisitions
from rules.games.heresy.roster.honours import units_owed
from rules.games.heresy.roster.spending import can_gift, may_declare, window_open
from rules.season.play import for_forces


def _progress(unit: Unit) -> str:
    return "Unique · gains no XP" if unit.unique else tables.RANKS.progress(unit)


def _condition(character: Character) -> str:
    return dotted(
        f"⛓️ Held by {character.captor_name}" if character.state == "captured" else "",
        "💀 Dead" if character.state == "dead" else "",
        "Shaken: Ld −1" if character.shaken else "",
        "In the Apothecarium" if character.recovering else "",
    )


def _entry(unit: Unit, name: str) -> Block:
    lines = [_progress(unit), sheets.labelled("Honour", [honour.name for honour in unit.honours])]
    for character in unit.characters:
        if (record := _record(character)) and (unit.lone or character.state != "dead"):
            whose = "" if unit.lone else f"{character.name} · "
            lines += [whose + line for line in record if line]
    return sheets.roster_entry(unit, name, lines)


def _record(character: Character) -> list[str]:
    gained = character.warlord_traits or character.skills or character.scars
    if not (gained or character.shaken or character.recovering) and character.state == "ready":
        return []
    return [
        sheets.labelled("Warlord Trait", [trait.name for trait in character.warlord_traits]),
        sheets.labelled("Skill", [skill.name for skill in character.skills]),
        sheets.labelled("Scar", [scar.name for scar in character.scars]),
        _condition(character),
    ]


def _captives_held(game: Heresy) -> list[Block]:
    lines = [
        f"{member.name}, of {game.name_of(registry)}"
        for registry in tagged(game, held_by(game.roster_id))
        for member in registry.members("captured", game.name_of)
        if member.character.captor == game.roster_id
    ]
    return [Block("Captives held", lines, section=True)] if lines else []


def _roster_controls(game: Heresy) -> list[Button]:
    controls = []
    if can_gift(game):
        controls.append(Button("Gift RP", do("gift")))
    if game.roster.conscripts:
        controls.append(Button("Enrol a Conscript", do("enrol")))
    if may_declare(game):
        controls.append(Button("My last battle is played", do("last-battle")))
    return controls


def roster_sheet(game: Heresy) -> Sheet:
    # This comes first, since the run starts again once the directory is loaded.
    last_blocks = _captives_held(game)
    registry, window = game.roster, "open until its next battle" if window_open(game) else "shut"
    rescues = [
        Block(
            lines=[f"{member.name} is captured"],
            small="A Fatality when the Chapter ends.",
            button=Button("Liberate", do("liberate", member.id)),
        )
        for member in registry.members("captured", game.name_of)
    ]
    if barred := registry.barred_in(game.state.number):
        last_blocks.append(Block("Barred this Chapter", [listed(one.name for one in barred)]))
    entries = [*rescues, *(_entry(unit, game.name_of(unit)) for unit in registry.units)]
    sheet = sheets.roster_sheet(registry, dotted(registry.allegiance, registry.legion), entries)
    return Sheet(
        lines=[*sheet.lines, f"Chapter {game.state.number} · RP window {window}"],
        blocks=[*sheet.blocks, *last_blocks],
        controls=[*sheet.controls, *_roster_controls(game)],
    )


def _character(unit: Unit, character: Character) -> list[Block]:
    button = None
    if character.state == "captured":
        button = Button("Liberate", do("liberate", character.id), "primary")
    elif character.state == "dead":
        button = Button("Inter", do("inter", character.id))
    heading = "" if unit.lone else character.name
    blocks = [Block(heading, [_condition(character)], "Character" if heading else "", button)]
    blocks += [Block(f"🩹 {r.name}", [r.effect], "Battle Scar · −1 CP") for r in character.scars]
    blocks += [Block(r.name, [r.effect], "Warlord Trait") for r in character.warlord_traits]
    blocks += [Block(r.name, [r.effect], f"Advanced Skill · {r.cost} CP") for r in character.skills]
    blocks += [Block(r.name, [r.effect], f"{r.cost} CP") for r in character.promotions]
    return [block for block in blocks if block.heading or any(block.lines)]


def unit_sheet(game: Heresy) -> Sheet:
    unit = find(game.roster.units, game.subject)
    blocks = sheets.honours_owed(units_owed(game, [unit]), "roll", unit.id)
    blocks += [
        Block(f"🎖️ {h.name}", h.effects, dotted(h.kind, h.model, f"{h.cp} CP")) for h in unit.honours
    ]
    blocks += [Block(item.name, [item.effect], "From the Armoury") for item in unit.armoury]
    blocks += [block for character in unit.characters for block in _character(unit, character)]
    record = dotted(sheets.cp_text(unit.cp), f"{unit.destroyed:,} pts destroyed")
    lines = [dotted(unit.type, *unit.keywords), _progress(unit), "" if unit.unique else record]
    on_sale = menu(game, unit, requisitions.ALL, for_forces.shop(game))
    return sheets.unit_sheet(game, unit, lines, blocks, on_sale)


def owed(game: Heresy) -> list[Block]:
    registry = game.roster
    blocks = sheets.honours_owed(units_owed(game, registry.units), "roll")
    blocks += [
        Block(lines=[f"{member.name} has died"], button=Button("Decide", do("inter", member.id)))
        for member in internment.undecided(game)
    ]
    if registry.fruit:
        fruit = find(requisitions.ALL, registry.fruit)
        button = Button("Use it", fruit.button().target)
        note = "A Fruit of Victory, until your next battle."
        blocks.append(Block(lines=[f"{fruit.name} for 1 RP"], small=note, button=button))
    return blocks


def side_panel(game: Heresy) -> list[Block]:
    side, roster = game.side, game.roster_id
    lines = ["Yet to muster"]
    if side.army_known:
        army = game.roster.with_ids(side.army)
        lines = [*army_lines(game), side.warlord, *conscripts.describe(side.conscripts, army)]
    left = rerolls_left(game)
    if left is None:
        compare = Button("Compare CP", do("compare", roster=roster))
        return [Block(lines=lines, button=compare if side.army_known else None)]
    blocks = [Block(lines=lines)]
    if left < 0:
        overspent = f"❗ Has used {count(-left, 're-roll')} more than it is now due"
        blocks.append(Block(lines=[overspent]))
    elif left:
        spend = Button("Spend one", do("reroll", roster=roster))
        blocks.append(Block(lines=[f"Underdog: {count(left, 're-roll')} left"], button=spend))
    return blocks


def battle_label(game: Heresy) -> str:
    return f"Chapter {game.side_of(game.battle.rosters[0]).chapter}"


def battle_panel(game: Heresy) -> Sheet:
    seats = [game.about(roster) for roster in game.battle.rosters]
    underdogs = [seat for seat in seats if (rerolls_left(seat) or 0) > 0]
    blocks = [*liberation.briefing(game)]
    if underdogs:
        blocks.append(Block("Re-rolls may be used on", small=tables.REROLL_USES))
    controls = []
    if any(seat.allies for seat in underdogs):
        controls.append(Button("Give a re-roll", do("give-reroll")))
    return Sheet(blocks=blocks, controls=controls)


def campaign_panel(game: Heresy) -> Sheet:
    controls = [Button("Captives", view("captives"))]
    if game.is_organiser:
        controls.append(Button("Next Chapter", do("chapter")))
    return Sheet(lines=[game.state.title], controls=controls)
