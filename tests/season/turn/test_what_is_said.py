"""What players and organisers are told in the course of a turn."""

import pytest

from rules.season.ledger import current
from tests.games.crusade.sample import founded
from tests.season.play.scenes import claim, holders, join, pack_file, read, season
from tests.season.turn.scenes import attack, decide, end_phase, offered, order, reveal

PACK = """
alliances = ["Red", "Blue"]
phase = [{ name = "Turn 1" }, { name = "Turn 2" }, { name = "Turn 3" }, { name = "Turn 4" }]
place = [
  { name = "Pans", holder = "Red" }, { name = "Weir", holder = "Blue" },
  { name = "Mill", holder = "Blue" }, { name = "Ford", holder = "Blue" }, { name = "Fen" },
]
counter = [{ name = "Salt", holder = "alliance", start = 1 }, { name = "Spies" }]
ask = [{ name = "Target", type = "place" }, { name = "Site", type = "place", held = "us" }]
award = [
  { order = "Attack", attack = "here", at = "Target" },
  { order = "Attack", take = "here", at = "Target" },
  { take = "here", at = "Target", amount = { won = 1 } },
  { order = "Fortify", build = "fort", at = "Site" },
  { order = "Fortify", counter = "Salt", amount = -1 },
  { claim = "Hire", counter = "Salt", amount = -1 },
  { claim = "Paint", counter = "Spies" },
  { claim = "Raid", attack = "here", at = "Target" },
]
"""
WARNING = "Your sealed order would then fail"


@pytest.fixture
async def sides(club):
    return await season(club, pack_file(PACK), "Red", "Red", "Blue", "Blue")


async def attacks(player, place, before=None):
    await order(player, (before or {}) | {"Order what": "Attack", "Target": place})


async def take(club, attacker, defender, place):
    await defender.tap("I'll defend", attack(club, place))
    await decide(club, attacker, place)


async def test_an_attack_with_no_defender_is_owed_by_the_whole_alliance(club, olive, sides):
    a, b, c, d = sides
    await attacks(a, "Weir")
    await reveal(club)
    for reader in (olive, b):
        assert "defender\nAttack on Weir: A v Blue" in (await reader.slash("campaign show")).text
    assert "Find a defender" in (await olive.tap("Who owes what")).text
    await olive.navigate("campaign show", "Nudge")
    assert {*club.pinged()[-1]} == {c.id, d.id}
    assert (await c.slash("campaign show")).screen.labels.count("I'll defend") == 1
    assert "Attack on Weir: A v Blue" in (await d.slash("help")).text
    await d.tap("I'll defend")
    assert "You owe nothing" in (await c.slash("help")).text


async def test_dropping_attacks_says_so_and_that_it_is_final(club, olive, sides):
    await end_phase(club)
    await attacks(sides[0], "Weir")
    await reveal(club)
    dropped = "Dropped, and not to be played\nAttack on Weir: A v Blue"
    await olive.navigate("organiser phase", "Drop them")
    assert dropped in olive.text and "final" in olive.text
    await olive.finish()
    assert dropped in club.posts("Turn 2 ends")[-1]
    assert "“Turn 2 ends” is final because it dropped" in (await olive.slash("undo")).refusal


async def test_undo_says_what_to_do_about_an_order_or_an_attack(club, sides):
    a, b, *_ = sides
    await attacks(a, "Weir")
    sent = club.sent()
    assert "/campaign order" in (await a.slash("undo")).refusal and club.sent() == sent
    await a.run("campaign order", {"What now": "Withdraw"})
    assert "/campaign order" in (await a.slash("undo")).refusal
    await claim(a, "Paint")
    await attacks(a, "Weir")
    assert "Undo this?" in (await a.slash("undo")).text and "/campaign order" in a.text
    await claim(b, "Raid", {"Target": "Mill"})
    assert "arranged a battle" in (await b.slash("undo")).refusal


async def test_only_its_owner_hears_that_a_purchase_breaks_an_order(club, olive, sides):
    a, b, *_ = sides
    await order(a, {"Order what": "Fortify", "Site": "Pans"})
    for spender, options in ((b, {}), (olive, {"player": a})):
        await (await spender.slash("campaign claim", **options)).tap("Hire")
        await spender.finish(until="Confirm")
        assert "order" not in spender.text and "Fortify" not in spender.text
    await claim(a, "Paint")
    assert WARNING not in a.text
    await (await a.navigate("campaign claim", "Hire")).finish(until="Confirm")
    assert f"{WARNING}\nFortify · Site: Pans\nThat costs 1 Salt" in a.text
    await a.finish()
    assert "it will fail. That costs 1 Salt" in (await a.slash("campaign order")).text
    assert not club.posts("Fortify") and "Fortify" not in (await b.slash("campaign history")).text
    await a.navigate("undo", "Undo")
    assert "will fail" not in (await a.slash("campaign order")).text


async def test_a_phases_end_does_not_wait_for_a_report_with_nothing_in_it(club, olive, sides):
    a, _, c, _ = sides
    await attacks(a, "Weir")
    await reveal(club)
    await take(club, a, c, "Weir")
    assert "Not fully reported" not in (await olive.slash("organiser phase")).text
    assert "full report" not in (await olive.slash("organiser end")).text


async def test_a_report_that_matters_is_missed_only_at_the_end_of_its_own_phase(
    club, olive, alice, bob
):
    await founded(club)
    await olive.run("organiser pack", file=pack_file('phase = [{ name = "A" }, { name = "B" }]'))
    await alice.run("postbattle", opponent=bob, result="won")
    assert "Not fully reported: 1 battle" in (await olive.slash("organiser phase")).text
    await olive.finish()
    assert "Not fully reported" not in (await olive.slash("organiser phase")).text


async def test_the_map_has_every_capture_of_the_last_turn_and_a_line_for_each_attack(club, sides):
    a, _, c, _ = sides
    await attacks(a, "Fen")
    for place in ("Weir", "Mill", "Ford"):
        await attacks(a, place, before={"What now": "Give another"})
    await reveal(club)
    assert "Under attack\n2 · Weir\n3 · Mill\n4 · Ford" in (await a.slash("campaign map")).text
    for place in ("Weir", "Mill", "Ford"):
        await take(club, a, c, place)
    await end_phase(club)
    assert (await a.slash("campaign map")).text.count("Red took it") == 4
    await end_phase(club)
    assert (await a.slash("campaign map")).text.count("Red took it") == 3


@pytest.fixture
async def hexes(club, olive):
    await club.start("other")
    await olive.run("organiser alliances", {"Alliances": "Red\nBlue"})
    await olive.run("organiser places", {"Places": "2x2", "Tick": ["Sealed"]})


async def test_a_map_with_no_starting_places_says_how_to_get_them(club, olive, hexes, alice):
    assert "Nobody can attack yet" in olive.text
    await join(alice, "A", "Red")
    assert "ask an organiser" in (await alice.slash("campaign order")).refusal


async def test_the_form_gives_each_side_a_safe_home_and_can_move_it(club, olive, hexes, alice):
    ticks = {"Tick": ["Sealed", "Choose safe homes"]}
    await (await olive.slash("organiser places")).fill(dict(ticks))
    await (await olive.answer_on_message(0, "A1")).answer_on_message(1, "A1")
    assert "only one side" in olive.text
    await olive.run("organiser places", ticks | {"Red": "A1", "Blue": "A2"})
    assert "Nobody can attack yet" not in olive.text
    assert await holders(club) == {"A1": "Red", "A2": "Blue"}
    await join(alice, "A", "Red")
    assert "A2" not in offered(await alice.slash("campaign order"))
    await olive.run("organiser places", ticks | {"Blue": "B2"})
    assert await holders(club) == {"A1": "Red", "B2": "Blue"}
    assert "A2" in offered(await alice.slash("campaign order"))


async def test_with_no_alliances_a_home_is_a_players(club, olive, alice):
    await club.start("other")
    answers = {"Places": "Keep\nFord", "Tick": ["Choose safe homes"]}
    assert "no side" in (await (await olive.slash("organiser places")).fill(dict(answers))).text
    await join(alice, "Ashen")
    await olive.run("organiser places", answers | {"Ashen": "Keep"})
    assert await holders(club) == {"Keep": "Ashen"}


async def test_a_home_of_a_roster_with_a_namesake_shows_its_player(club, olive, alice, bob):
    await club.start("other")
    await join(alice, "Ashen")
    await join(bob, "Ashen")
    answers = {"Places": "Keep\nFord", "Tick": ["Choose safe homes"], "Ashen (bob)": "Ford"}
    await olive.run("organiser places", answers)
    assert "by rosters of these names: Ashen (bob) (1)" in club.posts()[-1]
    assert await read(club, current.starting_holders) == {"Ford": 2}

    await olive.navigate("organiser pack", "Download")
    written = club.file(olive.message, ".toml")
    assert b'holder = "Ashen (bob)"' in written
    await olive.run("organiser pack", file=("pack.toml", written.replace(b"(bob)", b"(alice)")))
    assert await read(club, current.starting_holders) == {"Ford": 1}


@pytest.mark.parametrize("name", ["Ashen", "A" * 80])
async def test_a_copy_gives_the_home_of_a_namesake_to_the_same_player(
    club, olive, alice, bob, name
):
    await club.start("other", "First")
    await join(bob, name)
    await olive.run("organiser pack", file=pack_file(f'place = [{{name="Ford", holder="{name}"}}]'))
    await join(alice, name)
    await olive.run("organiser end")
    await club.start("other", "Second")
    await olive.run("organiser settings", copy_from="First")
    await join(bob, name)
    assert await read(club, current.starting_holders) == {"Ford": 1}
