"""Battles, rounds and attacks of players with several armies."""

import random
from importlib import import_module

import pytest

from rules.engine.sheets import Target, do
from rules.games.registry import SYSTEMS
from tests.battle.test_arranged import in_london
from tests.games.heresy import sample as heresy
from tests.season.play.scenes import card, claim, holders, join, pack_file, season, values
from tests.season.turn.scenes import attack, offered, order, reveal
from tests.support import armies, monkey
from tests.support.seasons import documents, rows


async def saved(player, answers=None):
    assert "✓ Saved" in (await player.finish(answers)).text


async def test_the_reporter_names_both_armies_before_anything_is_posted(two, alice, bob):
    await bob.run("roster create", name="Browns")
    sent = two.sent()
    await (await alice.slash("postbattle", opponent=bob, score="20-10")).tap("Reds")
    assert alice.text.startswith("Which army did bob bring?") and two.sent() == sent
    await saved(await alice.tap("Browns"))
    assert "Reds beat Browns\n20-10" in card(two, 1)
    await bob.run("postbattle", opponent=alice, result="lost")
    assert len(two.cards()) == 1 and card(two, 1).count("✓ reported") == 2


async def test_one_armys_waiting_report_does_not_hold_up_another(two, alice, bob):
    await (await alice.slash("postbattle", opponent=bob, result="won")).tap("Reds")
    await (await alice.slash("postbattle", opponent=bob, result="lost")).tap("Another game")
    await saved(await alice.tap("Blues"))
    assert "Greens beat Blues" in card(two, 2) and "✓ reported" not in card(two, 1)
    await alice.run("postbattle")
    assert "✓ reported" in card(two, 1)


async def test_a_guest_is_played_with_the_army_that_is_picked(two, alice, club):
    await (await alice.slash("postbattle", opponent=club.player("dan"), result="won")).tap(
        "Play as"
    )
    await saved(await alice.tap("Reds"))
    assert "Reds beat dan" in card(two, 1)


async def test_one_players_armies_never_meet(two, alice, bob):
    assert "never meet" in (await alice.slash("postbattle", opponent=alice, result="won")).refusal
    await alice.forge(Target("start", subject="3", roster=1))
    assert "never meet" in alice.refusal
    await (await alice.slash("battle start")).tap("Reds")
    assert {*alice.screen.labels} == {"Greens", "A guest", "Cancel"}
    await alice.tap("Greens")
    assert "Every roster is already" in (await bob.tap("Add ally", two.card(1))).refusal

    await (await (await alice.slash("battle challenge")).tap("Reds")).finish()
    assert "own challenge" in (await alice.tap("I'll play", two.post("A challenge"))).refusal


async def test_a_challenge_names_both_armies(two, alice, bob):
    await (await (await bob.slash("battle challenge", opponent=alice)).tap("Reds")).finish()
    await alice.tap("Accept", two.post("Greens v Reds"))
    await (await alice.tap("Report", two.post("Challenge accepted"))).tap("I won")
    assert "Reds beat Greens" in card(two, 1)


@pytest.mark.parametrize("confirmed", [False, True])
@pytest.mark.parametrize("key", SYSTEMS)
async def test_the_opponent_changes_their_army_until_they_report(club, alice, bob, key, confirmed):
    sample, rng = import_module(f"tests.games.{key}.sample"), random.Random(key)
    club.seed_dice(rng)
    await sample.founded(club)
    await armies.allow(club, 2)
    first = await bob.export()
    await armies.add_second(
        bob, "The Right One", {"Fight for": "Invaders"} if key == "other" else {}
    )
    bob.army = first["name"]

    async def report(player):
        await monkey.play(await player.tap("Report my side", club.card(1)), rng, sample.TYPED)
        assert "✓ Saved" in player.text

    await alice.slash("postbattle", opponent=bob, result="won")
    if confirmed:
        await report(alice)
    await saved(await bob.tap("Change army", club.post("Battle 1", offering="Change army")))
    assert "beat The Right One" in card(club, 1) and first["name"] not in card(club, 1)
    assert not club.posts("your side is waiting"), "that call named the wrong army"
    if "✓ reported" not in card(club, 1):
        assert not confirmed or club.posts("has to be made again")
        await report(alice)
    await report(bob)
    assert await bob.export() == first
    assert "Change army" not in club.read(club.card(1)).labels
    assert {tuple(row) for row in rows(club, "SELECT roster, result FROM seats")} == {
        (1, "won"),
        (3, "lost"),
    }

    before = {k: body for k, body in documents(club).items() if k.startswith("roster/")}
    for ruling in ("Void it", f"{(await alice.export())['name']} won"):
        await club.organiser.run("organiser void", {"Ruling": ruling, "Reason": "Test"}, battle=1)
    assert before.items() <= documents(club).items(), "the battle can still be corrected"


@pytest.mark.parametrize("control", ["Change army", "Report my side", "Dispute", "Add ally"])
async def test_a_bystander_is_told_so_with_no_army_or_with_several(two, bob, olive, control):
    await two.player("carol").run("roster create", name="Golds")
    await bob.run("roster create", name="Browns")
    await (await bob.slash("postbattle", opponent=two.player("carol"), result="won")).tap("Greens")
    for bystander in (olive, two.player("alice")):
        assert "You are not in Battle 1" in (await bystander.tap(control, two.card(1))).refusal


async def test_a_liberation_keeps_the_captives_army_and_the_captors(club, alice, bob):
    await heresy.founded(club)
    await armies.allow(club, 2)
    await heresy.adjust(
        club, "alice", "Praetor", "Shaken", {"State": "captured", "Held by": "The Black Tide"}
    )
    await alice.run("heresy liberate")
    for player in (alice, bob):
        await armies.add_second(player, f"{player.member.name}'s second")
        await player.forge(do("change-army", battle=1))
        assert "No other army of yours could have fought it" in player.refusal


async def test_an_army_that_has_only_mustered_is_changed_after_withdrawing(league, alice, bob):
    await armies.allow(league, 2)
    await armies.add_second(bob, "Second Watch")
    bob.army = "Ironwatch"
    await (await bob.slash("battle start", opponent=alice)).finish()
    assert "tap Withdraw muster first" in (await bob.tap("Change army", league.card(1))).refusal


async def test_an_army_that_has_rolled_is_not_changed(league, alice, bob):
    await armies.allow(league, 2)
    await armies.add_second(bob, "Second Watch")
    bob.army = "Ironwatch"
    await alice.slash("postbattle", opponent=bob, result="won")
    await (await bob.slash("postbattle")).finish({"Which of yours": ["Brock"]}, until="Confirm")
    assert "has mustered or rolled" in (await bob.tap("Change army", league.card(1))).refusal


async def test_a_round_pairs_each_player_once_and_they_pick_the_army(two, alice, bob, olive):
    await olive.run("organiser next-round")
    assert {"alice v Greens", "Greens v alice"} & {*two.posts("Round 1")[-1].splitlines()}
    assert "Bye" not in two.posts("Round 1")[-1]
    assert (await alice.slash("help")).text.count("in round 1") == 1
    await (await alice.tap("Report", two.post("Round 1"))).tap("Blues")
    await saved(await alice.tap("I won"))
    assert "Blues beat Greens" in card(two, 1) and "Round 1" in card(two, 1)
    for player in (alice, bob):
        assert "in round 1" not in (await player.slash("help")).text

    assert "(rematch)" in (await olive.slash("organiser next-round")).text
    await olive.finish()
    await (await bob.slash("postbattle", opponent=alice, result="won")).tap("Round 2")
    await saved(await bob.tap("Reds"))
    assert "Greens beat Reds" in card(two, 2) and "Round 2" in card(two, 2)
    assert "in round" not in (await alice.slash("help")).text


async def test_a_pairing_outlives_one_army_and_is_conceded_with_either(two, alice, olive):
    await olive.run("organiser next-round")
    await (await (await alice.tap("My game", two.post("Round 1"))).tap("Concede")).tap("Blues")
    await saved(alice)
    assert "Greens beat Blues by forfeit" in card(two, 1)
    await olive.run("organiser next-round")
    await olive.run("organiser retire", {"Which?": "Reds"}, player=alice)
    assert "Play Greens in round 2" in (await alice.slash("help")).text


async def test_a_pairing_keeps_its_day_when_one_of_two_armies_retires(two, alice, bob, olive):
    await olive.run("organiser next-round")
    await (await bob.tap("My game", two.post("Round 1"))).tap("Set a day")
    await bob.finish({"Day": "Mon 5 Jan", **in_london(two)})
    await olive.run("organiser retire", {"Which?": "Reds"}, player=alice)
    assert "Blues" in two.read(two.post("Round 1", offering="More…")).text
    assert "Play Greens in round 1, <t:" in (await alice.slash("help")).text


async def test_all_play_all_goes_by_player(two, club, olive):
    for name in ("carol", "dave"):
        await club.player(name).run("roster create", name=name)
    await olive.run("organiser settings", {"Change which": "Pairing", "Pairing": "all-play-all"})
    met = set()
    for number in (1, 2, 3):
        await olive.run("organiser next-round")
        lines = two.posts(f"Round {number}")[-1].splitlines()
        met |= {frozenset(line.split(" v ")) for line in lines if " v " in line}
        if number == 1:  # Alice's other army becomes her best placed.
            await (await two.player("alice").tap("Report", two.post("Round 1"))).tap("Blues")
            await saved(await two.player("alice").tap("I won"))
    assert len(met) == 6 and set().union(*met) == {"alice", "Greens", "carol", "dave"}


async def test_a_players_meetings_and_byes_outlive_the_army_that_was_paired(two, club, olive):
    await club.player("carol").run("roster create", name="carol")
    await olive.run("organiser settings", {"Change which": "Pairing", "Pairing": "all-play-all"})
    lines = []
    for number in (1, 2, 3):
        if number == 3:
            await olive.run("organiser retire", {"Which?": "Reds"}, player=club.player("alice"))
        await olive.run("organiser next-round")
        post = two.posts(f"Round {number}")[-1]
        lines += post.replace("Reds", "alice").replace("Blues", "alice").splitlines()
    assert len({frozenset(line.split(" v ")) for line in lines if " v " in line}) == 3
    assert len({line for line in lines if line.startswith("Bye")}) == 3
    assert "(rematch)" in (await olive.slash("organiser next-round")).text


TURN = """
place = [{ name = "Keep", holder = "A" }, { name = "Mill", holder = "B" }, { name = "Ford" }]
counter = [{ name = "Glory" }]
ask = [{ name = "Target", type = "place" }, { name = "Where", type = "place", shared = true }]
award = [
  { order = "March", attack = "here", at = "Target" },
  { take = "here", at = "Target", amount = { won = 1 } },
  { take = "here", at = "Where", amount = { won = 1 } },
  { claim = "Painted", counter = "Glory", amount = 2 },
  { claim = "A story", counter = "Glory", amount = 5, first = 1 },
]
score = [{ places = "any" }]
"""


@pytest.fixture
async def lords(club):
    players = await season(club, pack_file(TURN))
    await armies.allow(club, 2)
    await join(players[0], "A2")
    players[0].army = "A2"
    return players


async def test_claims_pay_the_army_and_their_limits_count_by_player(club, lords):
    await claim(lords[0], "Painted")
    await claim(lords[0], "A story")
    lords[0].army = "A"
    await claim(lords[0], "Painted")
    await (await lords[0].slash("campaign claim")).tap("A story")
    assert "Confirm" not in lords[0].screen.labels
    assert await values(club, "Glory") == [2, 0, 0, 0, 7]


async def test_orders_go_by_army_and_none_is_against_ones_own(club, lords):
    a = await lords[0].slash("campaign order")
    assert offered(a) == ["Mill", "Ford"]
    await saved(a, {"Target": "Mill"})
    assert "Give an order" not in (await a.slash("help")).text
    a.army = "A"
    assert "Mill" in (await (await a.slash("campaign order")).tap("Mill")).text
    assert "An earlier order has seen to Mill" in a.text
    await order(lords[2], {"Target": "Keep"})
    assert "A2: March" in await reveal(club)
    await (await a.tap("Report", attack(club, "Mill"))).tap("I won")
    await saved(a, {"Where": "None"})
    assert await holders(club) == {"Keep": "A", "Mill": "A2"}


async def test_a_win_takes_no_place_from_ones_other_army(club, lords):
    a, b, c, _ = lords
    await a.run("postbattle", {"Where": "Keep"}, opponent=b, result="won")
    await c.run("postbattle", {"Where": "Keep"}, opponent=a, result="lost")
    assert (await holders(club))["Keep"] == "A"
    await club.organiser.run("organiser retire", {"Which?": "A"}, player=a)
    assert (await holders(club))["Keep"] == "A", "retiring it rewrites no history"
