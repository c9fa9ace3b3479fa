"""`/undo` is blocked only by what depends on the entry, and says what it leaves."""

from tests.games.crusade import sample as crusade
from tests.games.heresy import sample as heresy
from tests.games.titans import sample as titans
from tests.season.play.scenes import fight, pack_file, season


async def undo(player):
    return await (await player.slash("undo")).tap("Undo")


async def test_an_unrelated_organiser_action_is_no_obstacle(league, alice, olive):
    await alice.run("roster add", {"Unit name": "Ghouls"})
    await olive.run("organiser grant", {"Grant what": "A commendation", "Reason": "Painted"})
    assert "✓ Undone" in (await undo(alice)).text
    roster = await alice.export()
    assert (len(roster["units"]), roster["commendations"]) == (4, ["Painted"])


async def test_a_change_of_another_setting_is_no_obstacle(league, alice, olive):
    await olive.run("organiser add-organiser", player=alice)
    await olive.run("organiser settings", {"Change which": "Planned games", "Planned games": 5})
    await alice.run("organiser settings", {"Change which": "Dice rolled", "Dice rolled": "Off"})
    await undo(olive)
    await olive.slash("organiser settings")
    assert "Planned games: 3" in olive.text and "Dice rolled at the table: off" in olive.text


async def test_supply_that_a_later_unit_needs_cannot_be_undone(club, alice, olive):
    await crusade.founded(club)
    grant = {"Grant what": "Supply Limit", "Supply Limit": 200, "Reason": "Late"}
    await olive.run("organiser grant", grant, player=alice)
    await alice.run("roster add", {"Datasheet": "Ogryns", "Points": 100})
    assert "(Add a unit, by alice) depends on “Grant: Late”" in (await olive.slash("undo")).refusal


async def test_a_shot_at_another_engine_is_no_obstacle(club, alice, bob):
    await titans.founded(club)
    await titans.begin(club)
    await titans.mark(bob, titans.QUESTOR, "L Arm", "Major")
    club.load_dice(2, 4, 4, 5, 6, 6, 1, 5)
    await titans.tap(alice, titans.WARLORD, "L Cara: Death Storm")
    await alice.finish({"Target": titans.REAVER, "What level": "Superficial"})
    reaver, questor = (titans.text(club, engine) for engine in (titans.REAVER, titans.QUESTOR))
    assert "✓ Undone" in (await undo(bob)).text
    assert (
        titans.text(club, titans.REAVER) == reaver and titans.text(club, titans.QUESTOR) != questor
    )


async def test_a_new_chapter_is_not_undone_under_the_rp_spent_in_it(club, alice, olive):
    await heresy.under_way(club)
    await olive.run("heresy chapter")
    await alice.run("heresy requisition", {"Which?": "Increase Supply"})
    assert "depends on “" in (await olive.slash("undo")).refusal


async def test_typed_entries_that_were_forgotten_come_back(club, olive):
    await crusade.founded(club)
    await crusade.take_a_relic(club)
    await olive.run("organiser table", {"Forget": "Yes"}, name="relics-artificer")
    await undo(olive)
    await olive.slash("organiser table", name="relics-artificer")
    assert "Forget 1 typed entry?" in olive.text


async def test_it_says_when_it_skips_what_cannot_be_undone(league, alice, bob):
    await alice.run("postbattle", opponent=bob, result="lost")
    await (await alice.tap("Mission and story", league.card(1))).tap("Continue")
    await alice.finish({"Mission": "Loot"})
    assert "“Battle 1: mission” can't be undone, and stays" in (await alice.slash("undo")).text


async def test_undoing_a_pack_says_what_its_counters_and_places_hold(club, olive):
    text = """place = [{ name = "Mill" }]
    counter = [{ name = "Glory" }]
    ask = [{ name = "At", type = "place", shared = true }]
    award = [
      { counter = "Glory", amount = { won = 3 } },
      { take = "here", at = "At", amount = { won = 1 } },
    ]"""
    a, b, *_ = await season(club, pack_file(text))
    await fight(a, b, {"At": "Mill"})
    await olive.slash("undo")
    assert "With Glory: A's 3" in olive.text and "With Mill: A's hold on it" in olive.text
