"""How a roster, its units and its commanders are shown."""

from rules.campaign.system import Hero, Standing
from rules.common.experience import award_blocks, xp_bar
from rules.engine.sheets import Block, Button, Sheet, do, unit_card, view
from rules.engine.text import count, dotted, find
from rules.games.knights.data.descriptions import by_weapons, itemised, summary
from rules.games.knights.data.models import Commander, Household, Knights, Pilot
from rules.games.knights.data.tables import LEVELS
from rules.games.knights.data.units import Banner, Titan, Unit
from rules.games.knights.roster.changes import sides_tally
from rules.games.knights.roster.commanders import may_nominate


def _progress(commander: Commander) -> str:
    xp, level = commander.xp, commander.level
    goal = next((higher.xp for higher in LEVELS if higher.xp > xp), None)
    return xp_bar(xp, level.name, level.xp, goal)


def _whereabouts(game: Knights, pilot: Pilot) -> str:
    unit = game.roster.unit(pilot.unit)
    role = pilot.title if isinstance(pilot, Commander) else "Titan crew"
    return f"{role} of {game.name_of(unit)}" if unit else f"{role}, in reserve"


def _lines(game: Knights, held: Unit | Pilot) -> list[str]:
    roster = game.roster
    if isinstance(held, Pilot):
        xp = _progress(held) if isinstance(held, Commander) else f"{held.xp} XP"
        return [_whereabouts(game, held), xp]
    if isinstance(held, Titan):
        crew = roster.crew_of(held)
        damage = f"Damage: {held.damage}" if held.damage else ""
        return [summary(held), f"Crew: {crew.xp} XP" if crew else "No crew", damage]
    commander = roster.commander_of(held)
    led = f"Led by {game.name_of(commander)}" if commander else ""
    return [summary(held), dotted(led, "Veteran" if held.veteran else "")]


def roster_sheet(game: Knights) -> Sheet:
    roster = game.roster
    blocks = []
    for held in roster.cards:
        name, lines = game.name_of(held), _lines(game, held)
        if isinstance(held, Commander):
            lines.append(dotted(*(row.name for row in (held.quality, *held.benefits))))
        waiting = isinstance(held, Pilot) and not held.unit
        assign = Button("Assign", do("assign", held.id)) if waiting else None
        open_card = Button(name, unit_card(held.id), hint=lines[0])
        blocks.append(Block(name, lines, button=assign, entry=open_card))
    controls = [Button("Buy", do("add"))]
    if any(b.losses for b in roster.banners):
        controls.append(Button("Refill", do("refill")))
    if may_nominate(roster):
        controls.append(Button("Nominate a Seneschal", do("nominate")))
    controls += [Button("Armoury", view("armoury")), Button("Change sides", do("allegiance"))]
    points = f"{roster.points:,} pts · Armoury {roster.armoury:,}"
    lines = [dotted(roster.house, roster.allegiance), points]
    return Sheet(lines=lines, blocks=blocks, controls=controls)


def _pilot_card(game: Knights, pilot: Pilot) -> tuple[list[Block], list[Button]]:
    blocks = []
    if isinstance(pilot, Commander):
        if rerolls := pilot.rerolls(game.settings):
            use = "Each battle, for their Banner: one die or the whole roll."
            blocks.append(Block(count(rerolls, "re-roll"), [use]))
        effect = pilot.quality.effect or "See your rulebook."
        blocks.append(Block(pilot.quality.name, [effect], "Quality: helps only its own Household."))
        blocks += [Block(benefit.name, [benefit.effect]) for benefit in pilot.benefits]
    blocks += award_blocks(game.awards(pilot), "XP")
    movable = not pilot.unit or game.roster.founding
    return blocks, [Button("Assign", do("assign", pilot.id))] if movable else []


def _banner_card(roster: Household, banner: Banner) -> tuple[list[Block], list[Button]]:
    blocks = [Block(f"Knights · Scale {banner.scale}", itemised(banner))]
    if banner.losses:
        blocks.append(Block("Lost", by_weapons(banner.losses)))
    if banner.veteran:
        blocks.append(Block("Veteran", ["Re-rolls one die each battle."]))
    if banner.note:
        blocks.append(Block("Note", [banner.note]))
    controls = [Button("Refill", do("refill", banner.id))] if banner.losses else []
    if commander := roster.commander_of(banner):
        controls.append(Button(commander.title, unit_card(commander.id)))
    elif not banner.freeblade and may_nominate(roster):
        controls.append(Button("Nominate", do("nominate", banner.id)))
    return blocks, controls


def _titan_card(game: Knights, titan: Titan) -> tuple[list[Block], list[Button]]:
    blocks = [Block(dotted(titan.legion, f"Scale {titan.scale}"), itemised(titan))]
    controls = [Button("Repair", do("repair", titan.id))]
    if crew := game.roster.crew_of(titan):
        blocks += [Block(crew.name, [f"{crew.xp} XP"]), *award_blocks(game.awards(crew), "XP")]
        controls.append(Button("Edit crew", do("edit", crew.id)))
    return blocks, controls


def unit_sheet(game: Knights) -> Sheet:
    roster = game.roster
    held = find(roster.cards, game.subject)
    if isinstance(held, Pilot):
        blocks, controls = _pilot_card(game, held)
    elif isinstance(held, Banner):
        blocks, controls = _banner_card(roster, held)
    else:
        blocks, controls = _titan_card(game, held)
    controls.append(Button("Edit", do("edit", held.id)))
    controls.append(Button("Remove", do("remove", held.id), "danger"))
    return Sheet(game.name_of(held), _lines(game, held), blocks, controls)


def owed(game: Knights) -> list[Block]:
    roster = game.roster
    if roster.units:
        return []
    line = f"No {'Titans' if roster.legion else 'Banners'} to field"
    return [Block(lines=[line], button=Button("Buy", do("add"), "primary"))]


def standing(game: Knights) -> Standing:
    """Ties go to the roster that is worth more, counting its Armoury."""
    roster = game.roster
    worth = roster.points + roster.armoury
    heroes = [Hero(game.name_of(c), c.xp, f"{c.xp} XP, {c.level.name}") for c in roster.commanders]
    heroes += [Hero(game.name_of(crew), crew.xp, f"{crew.xp} XP") for crew in roster.crews]
    return Standing(worth, f"{worth:,} pts", roster.allegiance, heroes)


def campaign_panel(game: Knights) -> Sheet:
    return Sheet(lines=[sides_tally(game)])
