"""A battle of three sides in each game, against a count made by hand."""

from rules.games.champions.battle.muster import underdog_bonuses
from rules.games.crusade.battle.muster import blessings_due
from rules.games.crusade.data.models import OrderOfBattle
from rules.games.heresy.battle.rerolls import rerolls_left
from tests.games import forces
from tests.games.champions import scenes as champions
from tests.games.crusade import scenes as crusade
from tests.games.heresy import scenes as heresy
from tests.games.knights import scenes as knights
from tests.games.titans import sample as titans
from tests.season.play.scenes import card, holders, pack_file, season, values

PACK = pack_file("""
place = [{ name = "Mill" }]
counter = [{ name = "Points", holder = "roster" }]
ask = [{ name = "Fought at", type = "place", shared = true }]
award = [
  { counter = "Points", amount = { won = 5, draw = 2, lost = 1 } },
  { take = "here", at = "Fought at", amount = { won = 1 } },
]
""")
MARGIN = pack_file("""
counter = [{ name = "Points", holder = "roster" }]
award = [
  { counter = "Points", amount = { won = 1 }, margin_over = 4 },
  { counter = "Points", amount = { won = 10 }, margin_over = 20 },
]
""")


def three_sided(table):
    battle = table.battle(1, 2)
    table.do("side", 1, {"side": 3}, battle=battle)
    return battle


def won_by(table, battle, *teams):
    table.do("result", 1, {"leaders": [*teams]}, battle=battle)


def test_champions_underdogs_trail_the_strongest_side():
    """With 0, 6 and 9 Battle Honours, the gaps are 9, 3 and none: a bonus for each 3."""
    table = champions.table_with(games=1)
    game = table.game(2)
    game.roster.units[1].honours, game.roster.units[1].upgrades_taken = 6, 2
    table.keep(game)
    table.enrol(champions.company("Third", u2={"honours": 9, "upgrades_taken": 3}))
    battle = three_sided(table)
    assert [underdog_bonuses(table.game(roster, battle)) for roster in (1, 2, 3)] == [3, 1, 0]


def test_crusade_blessings_go_by_the_gap_to_the_strongest_side():
    """With 0, 4 and 5 Crusade points, the gaps are 5, 1 and none. Both enemies would make 9."""
    table = crusade.crusade(crusade.unit(), theirs=[crusade.unit(honours=4)])
    forces.enrol(
        table, OrderOfBattle(name="Third", supply_limit=1_000, rp=5), [crusade.unit(honours=5)]
    )
    battle = three_sided(table)
    for roster in (1, 2, 3):
        agendas = (
            {"agendas/0": "Hold", "agendas/1": "Slay"}
            if roster == 1
            else {"agendas": ["Hold", "Slay"]}
        )
        table.do("muster", roster, agendas, battle=battle)
    assert [blessings_due(table.game(roster, battle)) for roster in (1, 2, 3)] == [1, 0, 0]
    won_by(table, battle, 1)
    for roster in (1, 2, 3):
        table.do("postbattle", roster, battle=battle)
    assert [(table.roster(n).rp, table.roster(n).units[0].xp) for n in (1, 2, 3)] == [(6, 1)] * 3


def test_heresy_rerolls_and_a_captive_held_by_the_third_side():
    """With 3 (and 3 scars), 8 and 0 Crusade Points: half of each gap to 8, rounded up."""
    table = heresy.heresy(heresy.hero(scars=3), theirs=[heresy.unit(cp=8)])
    battle = three_sided(table)
    for roster in (1, 2, 3):
        table.do("muster", roster, battle=battle)
    assert [rerolls_left(table.game(roster, battle)) for roster in (2, 3)] == [0, 4]
    won_by(table, battle, 1)
    slain = {"destroyed": ["u1"], "demise/c1": ["Slain in a Challenge", "Instant Death"]}
    table.do("postbattle", 1, slain | {"captor/c1": "seat 2"}, battle=battle, dice=[6, 4, 2, 5])
    assert (heresy.leader(table).state, heresy.leader(table).captor) == ("captured", 3)


def test_knights_salvage_the_wrecks_of_both_enemies():
    """A tenth of a 180-point Warhound, and of a Banner of 65, 50 and 50: 34.5, rounded down."""
    table = knights.campaign()
    table.enrol(knights.household(name="Third"))
    battle = three_sided(table)
    won_by(table, battle, 0)
    wrecks = {"field": "ours", "enemy/destroyed": ["2/warhound", "3/b"]}
    table.do("postbattle", 1, wrecks, battle=battle)
    table.do("postbattle", 3, {"field": "lost", "lost/destroyed": ["3/b"]}, battle=battle, dice=[1])
    assert [table.roster(roster).armoury for roster in (1, 3)] == [1034, 1000]
    assert [banner.id for banner in table.roster(3).banners] == ["a", "c"]


async def test_titans_kills_are_credited_to_whichever_side_made_them(club, alice, bob):
    await titans.founded(club)
    carol = club.player("carol")
    await titans.join(carol, "Rust Choir", "Legio Mortis", "Nurgle")
    await titans.add(carol, "Blight", "Questor")
    await alice.slash("postbattle", opponent=bob, result="won")
    await (await alice.tap("Add a side", club.card(1))).finish(
        {"Who else": "Rust Choir", "How did it end": "They lost"}
    )
    await bob.run("postbattle", {"Which of theirs": ["Blight"], "Who destroyed": titans.REAVER})
    await carol.run("postbattle")
    await alice.run("postbattle")
    assert "Brass Host beat Silken Court and Rust Choir" in card(club, 1)
    assert titans.records(await bob.export()) == {titans.REAVER: [1, 0], titans.QUESTOR: [0, 0]}
    assert titans.records(await carol.export()) == {"Blight": [0, 1]}
    assert titans.records(await alice.export()) == {titans.BANELORD: [0, 0], titans.WARLORD: [0, 0]}


async def three_at_the_table(club, pack):
    a, b, c, _ = await season(club, pack)
    await a.slash("battle start", opponent=b)
    await (await a.tap("Add a side", club.card(1))).finish({"Who else": "C"})
    return a, b, c


async def test_two_share_a_draw_the_third_loses_and_nobody_takes_the_place(club):
    a, _, c = await three_at_the_table(club, PACK)
    await (await c.tap("Report my side", club.card(1))).finish({"Who won": ["A", "C"]})
    await a.run("postbattle", {"Fought at": "Mill"})
    assert (await values(club, "Points"), await holders(club)) == ([2, 1, 2, 0], {})


async def test_a_sole_winner_takes_the_place(club):
    _, b, _ = await three_at_the_table(club, PACK)
    await b.run("postbattle", {"Fought at": "Mill"}, result="won")
    assert (await values(club, "Points"), await holders(club)) == ([1, 5, 1, 0], {"Mill": "B"})


async def test_a_margin_is_measured_against_the_runner_up(club):
    _, b, _ = await three_at_the_table(club, MARGIN)
    await b.slash("postbattle", score="50-45-20")
    await b.fill({"Score of A": 20, "Score of C": 45})
    await (await b.tap("Report my side")).finish()
    assert "B beat C and A\n50-45-20" in card(club, 1)
    assert await values(club, "Points") == [0, 1, 0, 0]


async def test_adding_a_side_asks_only_its_own_score_and_the_loser_cannot_change_who_won(club):
    a, b, *_ = await season(club, MARGIN)
    await a.slash("postbattle", opponent=b, score="90-10")
    await (await (await b.tap("Add a side", club.card(1))).tap("C")).tap("Continue")
    assert "would change who won" in (await b.fill({"Score of C": 95})).text
    await (await b.tap("Continue")).fill({"Score of C": 80})
    assert "A beat C and B\n90-80-10" in card(club, 1)
