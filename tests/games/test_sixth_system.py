"""The recipe in docs/architecture.md, followed with the smallest game that has dice."""

from discord import Interaction, app_commands

import bot.app
from bot.cogs import COGS
from bot.cogs.base import SystemGroup
from bot.cogs.campaign import CampaignCog
from rules.campaign.documents import Roster, Settings, Side, State
from rules.campaign.system import Standing, System
from rules.common import actions
from rules.common.steps import pick_unit, reason, roster_name
from rules.engine.questions import Number, Pick, Text
from rules.engine.sheets import Block, Button, Sheet, do, unit_card
from rules.engine.stored import Model
from rules.engine.tables import Table
from rules.engine.text import find
from rules.games.registry import SYSTEMS

GROWTH = Table.of("growth", "Growth", "1-3 Harder", "4-6 Shinier")


class Conker(Model):
    id: str
    name: str
    wins: int = 0
    growth: list[str] = []


class Pocket(Roster):
    conkers: list[Conker] = []


def create(game, ask, log):
    log.line(game.enrol(Pocket(name=ask.one("Your Pocket", roster_name(game)))).name)


def add(game, ask, log):
    conker = Conker(id=game.roster.new_id(), name=ask.one("Add", Text("name", "Conker")))
    game.roster.conkers.append(conker)
    log.unit(conker, "Strung.")


def edit(game, ask, log):
    conker = pick_unit(game, ask, "Edit", game.roster.conkers)
    conker.name = ask.one("Edit", Text("name", "Conker", default=conker.name))
    log.unit(conker, "Renamed.")


def remove(game, ask, log):
    game.roster.conkers.remove(conker := pick_unit(game, ask, "Remove", game.roster.conkers))
    log.unit(conker, "Thrown away.")


def adjust(game, ask, log):
    conker = pick_unit(game, ask, "Adjust", game.roster.conkers)
    conker.wins, why = ask.form("Adjust", Number("wins", "Wins"), reason())
    log.unit(conker, why)


def post_battle(game, ask, log):
    conker = ask.one("The bout", Pick("conker", "Which conker?", game.roster.conkers))
    if game.result == "won":
        conker.wins += 1
        conker.growth.append(ask.roll("growth", game.table(GROWTH), conker.name).name)
    log.unit(conker, f"A {conker.wins}-er")


def unit_sheet(game):
    conker = find(game.roster.conkers, game.subject)
    return Sheet(conker.name, conker.growth)


CONKERS = System(
    key="conkers",
    title="Conkers",
    colour=0x7B3F00,
    roster_word="Pocket",
    settings=Settings,
    state=State,
    roster=Pocket,
    side=Side,
    tables=(GROWTH,),
    actions=(
        actions.create(create, "New Pocket"),
        actions.add(add),
        actions.edit(edit),
        actions.remove(remove),
        actions.adjust(adjust),
        actions.post_battle(post_battle),
    ),
    open_side=lambda game: Side(),
    units=lambda pocket: pocket.conkers,
    roster_sheet=lambda game: Sheet(
        blocks=[Block(c.name, entry=Button(c.name, unit_card(c.id))) for c in game.roster.conkers]
    ),
    unit_sheet=unit_sheet,
    standing=lambda game: Standing(0, ""),
)


class ConkersCog(SystemGroup, name="conkers", description="Conkers"):
    @app_commands.command(description="String a conker")
    async def string(self, interaction: Interaction):
        await self.follow(interaction, do("add"))


async def test_a_sixth_system_is_one_record_one_cog_and_their_two_lines(
    club, alice, bob, monkeypatch
):
    monkeypatch.setitem(SYSTEMS, CONKERS.key, CONKERS)
    monkeypatch.setattr(bot.app, "COGS", (*COGS, ConkersCog))
    # The cogs were imported before this system was registered, so its choice is missing.
    choices = CampaignCog.create.get_parameter("system").choices
    monkeypatch.setattr(
        CampaignCog.create._params["system"],
        "choices",
        [*choices, app_commands.Choice(name="Conkers", value="conkers")],
    )
    await club.restart()

    await club.start("conkers")
    for player in (alice, bob):
        await player.run("roster create", name="Left pocket")
        await player.run("conkers string", {"Conker": "Old Faithful"})
    before = await alice.export()
    club.load_dice(5)
    await alice.run("postbattle", opponent=bob, result="won")
    await bob.run("postbattle")
    assert "Shinier" in (await (await alice.slash("roster show")).tap("Old Faithful")).text
    assert "1 won" in (await bob.slash("campaign standings")).text
    assert club.file((await alice.slash("roster print")).message, ".pdf").startswith(b"%PDF")
    assert "use /conkers instead" in (await alice.slash("champions upgrade")).refusal
    await (await alice.slash("undo")).tap("Undo")
    assert await alice.export() == before
