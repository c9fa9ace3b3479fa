"""Sealed orders: giving them, keeping them secret, and what the reveal makes of them."""

import hashlib
import re
import sqlite3
from contextlib import closing

import pytest
from discord import app_commands

from rules.corrections import audit
from rules.engine.sheets import Target, do
from rules.season import SHARED_ACTIONS
from rules.season.ledger import current
from rules.season.views.pages import PAGES
from tests.season.play.scenes import (
    fight,
    holders,
    join,
    pack_file,
    read,
    season,
    values,
    void,
)
from tests.season.turn.scenes import end_phase, held, kinds, order, reveal
from tests.support import showcase
from tests.support.club import open_club

WORKS = """
alliances = ["Red", "Blue"]
place = [
  { name = "Mill", holder = "Red" }, { name = "Ford" }, { name = "Quarry" },
  { name = "Keep", holder = "Blue" },
]
counter = [{ name = "Gold", holder = "alliance", start = 5 }, { name = "Spies", max = 1 }]
ask = [
  { name = "Target", type = "place", held = ["enemy", "nobody"] },
  { name = "Site", type = "place", held = "us" },
]
award = [
  { order = "Raid", attack = "here", at = "Target", first = 1 },
  { order = "Raid", take = "here", at = "Target" },
  { order = "Raid", counter = "Gold", amount = -3 },
  { take = "here", at = "Target", amount = { won = 1 } },
  { order = "Fortify", build = "fort", at = "Site" },
  { order = "Fortify", counter = "Gold", amount = -1 },
  { order = "Spy", counter = "Spies" },
  { order = "Spy", counter = "Gold", amount = -1 },
  { claim = "Scout", counter = "Spies", answers = { Target = "Ford" } },
]
score = [{ places = "any" }]
"""
TEAMS = ("Red", "Red", "Blue", "Blue")
RAID = {"Order what": "Raid", "Target": "Quarry"}


@pytest.fixture
async def works(club):
    return await season(club, pack_file(WORKS), *TEAMS)


async def test_an_order_is_replaced_or_withdrawn_until_the_reveal_and_not_after(club, works, olive):
    a, b, c, _ = works
    await order(a, RAID)
    await order(a, {"What now": "Replace it", "Order what": "Raid", "Target": "Ford"})
    await order(c, RAID)
    await order(c, {"What now": "Withdraw it"})
    assert "None yet from B, C and D." in (await b.slash("campaign show")).text
    assert "Give an order" in (await b.slash("help")).screen.labels
    await (await olive.slash("organiser phase")).tap("End phase 1")
    assert "Orders are still sealed" in olive.text
    await (await olive.slash("organiser reveal")).tap("Not yet")
    assert not club.posts("revealed")

    post = await reveal(club)
    assert "A: Raid · Target: Ford" in post and "Ford falls to Red" in post
    assert "Quarry" not in post + (await b.tap("Details", club.post("revealed"))).text
    assert await values(club, "Gold") == [2, 5]
    assert "give yours in the next one" in (await b.slash("campaign order")).refusal
    assert "nothing to reveal" in (await olive.slash("organiser reveal")).refusal
    await end_phase(club)
    await order(b, {"Order what": "Spy"})
    assert "Orders have been given since" in (await olive.slash("undo")).refusal


async def test_an_order_can_be_proved_against_its_seal(club, works):
    a, b, *_ = works
    await order(a, RAID)
    seal = re.search(r"Seal (\w+)", club.posts("A seals an order")[-1])[1]
    await reveal(club)
    text = (await b.tap("Details", club.post("revealed"))).text
    value, salt = re.search(r"Sealed as (.+)", text)[1], re.search(r"salt (\w+)", text)[1]
    assert "Quarry" in value and f"owner {a.id}" in text
    assert hashlib.sha256(f"{salt}:{a.id}:{value}".encode()).hexdigest()[:32] == seal


async def test_a_players_own_orders_are_held_to_their_prices_and_limits(club, works):
    a, *_ = works

    async def refused(what):
        await (await (await a.slash("campaign order")).tap("Give another")).tap(what)
        return a.text

    await order(a, RAID)
    assert "“Raid” can be ordered once a phase" in await refused("Raid")
    await order(a, {"What now": "Give another", "Order what": "Spy"})
    assert "That would take Spies past 1" in await refused("Spy")
    await order(a, {"What now": "Give another", "Order what": "Fortify", "Site": "Mill"})
    assert "That costs 1 Gold and you have 0 to spend" in await refused("Spy")
    assert await values(club, "Gold") == [5, 5]
    await reveal(club)
    assert (await values(club, "Gold"), (await kinds(club))["Mill"]) == ([0, 5], "fort")


async def test_team_mates_pay_in_the_order_given_and_the_post_says_whose_fails(club, works):
    a, b, *_ = works
    await order(b, RAID)
    await order(a, RAID | {"Target": "Ford"})
    post = await reveal(club)
    assert "It fails: That costs 3 Gold and they have 2 to spend" in post
    assert await held(club) == {"Red": ["Mill", "Quarry"], "Blue": ["Keep"]}


async def test_orders_go_by_the_map_at_the_reveal_and_one_from_a_retired_roster_fails(club, works):
    a, _, c, d = works
    await order(a, {"Order what": "Fortify", "Site": "Mill"})
    await order(c, {"Order what": "Raid", "Target": "Mill"})
    await order(d, {"Order what": "Fortify", "Site": "Keep"})
    await club.organiser.run("organiser retire", player=d)
    post = await reveal(club)
    assert "Its roster has retired" in post and "A battle decides Mill" in post
    assert (await kinds(club))["Mill"] == "fort" and (await kinds(club))["Keep"] == ""


async def test_a_void_reaches_through_a_reveal_that_paid_a_games_currency(club):
    text = """
    place = [{ name = "Mill" }, { name = "Ford" }]
    counter = [{ name = "Gold", start = 1 }]
    ask = [
      { name = "Fought at", type = "place", shared = true },
      { name = "Site", type = "place", held = "us" },
    ]
    award = [
      { take = "here", at = "Fought at", amount = { won = 1 } },
      { counter = "RP", for_each = { places = "any" }, amount = 2 },
      { order = "Rest", counter = "RP" },
      { order = "Dig", build = "mine", at = "Site" },
      { order = "Dig", counter = "Gold", amount = -1 },
    ]"""
    a, b, *_ = await season(club, pack_file(text), system="crusade")
    await fight(a, b, {"Fought at": "Mill"})
    await order(a, {"Order what": "Rest"})
    await order(a, {"What now": "Give another", "Order what": "Dig", "Site": "Mill"})
    await reveal(club)
    await end_phase(club)
    assert (await a.export())["rp"] == 5 + 1 + 1 + 2
    await void(club, 1, "B won")
    assert ((await a.export())["rp"], (await b.export())["rp"]) == (5 + 1 + 1, 5 + 1 + 2)
    assert (await holders(club), (await kinds(club))["Mill"]) == ({"Mill": "B"}, "")
    assert (await values(club, "Gold"))[0] == 1
    assert "Sealed as" in (await b.tap("Details", club.post("revealed"))).text


@pytest.mark.parametrize("word", ["order", "claim"])
async def test_a_move_that_loses_its_place_loses_the_games_currency_that_it_paid(club, word):
    text = """
    place = [{ name = "Mill" }, { name = "Ford" }]
    ask = [
      { name = "Fought at", type = "place", shared = true },
      { name = "Site", type = "place", held = "us" },
    ]
    award = [
      { take = "here", at = "Fought at", amount = { won = 1 } },
      { WORD = "Dig", build = "mine", at = "Site" },
      { WORD = "Dig", counter = "RP", amount = 2 },
    ]"""
    a, b, *_ = await season(club, pack_file(text.replace("WORD", word)), system="crusade")
    await fight(a, b, {"Fought at": "Mill"})
    await a.run(f"campaign {word}", {"Site": "Mill"})
    if word == "order":
        await reveal(club)
    assert (await a.export())["rp"] == 5 + 1 + 2
    await void(club, 1, "B won")
    assert (await a.export())["rp"] == 5 + 1
    await void(club, 1, "A won")
    assert ((await a.export())["rp"], (await kinds(club))["Mill"]) == (5 + 1 + 2, "mine")


@pytest.mark.parametrize("players", [4, 12])
async def test_an_organisers_whole_turn_takes_9_taps_however_many_play(club, olive, players):
    await olive.slash("campaign create", name="Marches", system="other", pack="Border war")
    await olive.finish()
    for n in range(players):
        player = await join(club.player(f"p{n}"), f"Host {n}", ("North", "South")[n % 2])
        await order(player, {"Target": ("C3", "C3", "A1", "E3")[n % 4]})
    olive.start_counting()
    await reveal(club)
    await end_phase(club, {"What becomes": "Carry them over"})
    assert olive.taps == 9
    assert await values(club, "Gold") == [3, 3]


async def test_the_demo_waits_for_one_order_and_a_reveal(club, alice):
    await showcase.second_turn(club)
    assert "None yet from The Frost Host." in (await alice.slash("campaign show")).text
    assert await values(club, "Gold") == [2 + 1 + 2, 2 - 2 + 1 + 2]
    assert "You have 5 Gold." in (await alice.slash("campaign claim")).text
    assert "A battle decides C3" in await reveal(club)


async def test_the_audit_finds_stranded_orders_and_a_place_at_stake_twice(club, works):
    await order(works[0], {"Order what": "Raid", "Target": "Keep"})
    await reveal(club)

    def faults(game):
        game = game.editable()
        current.seals(game).rosters, current.seals(game).phase = {"order/9": 1}, 7
        game.arrangements.games["a9"] = game.arrangements.games["a1"]
        return [(fault.who, fault.rule) for fault in audit.of_season(game)]

    assert await read(club, faults) == [
        ("Phase 7", "is over with orders sealed"),
        ("Keep", "is at stake in two games at once"),
    ]


# The hunt. Two clubs differ only in what one sealed order says, so whatever differs has told of it.

_VARYING = re.compile(r"[0-9a-f]{32}|<t:\d+(:\w)?>|\d{4}-\d\d-\d\d[T ][\d:.]+|\d{9,}(\.\d+)?")
_CHANGES_THINGS = ("Confirm", "Reveal", "Undo", "Erase", "Share", "Cancel", "Nudge")


def _seen(club, player):
    shown = str(player.screen)
    for file in player.message.attachments if player.message else ():
        if file["filename"].endswith((".json", ".csv", ".toml")):
            shown += club.env.backend.cdn.get(file["url"]).decode()
    return _VARYING.sub("#", shown)


def _commands(club):
    for command in club.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command) and not any(
            parameter.required for parameter in command.parameters
        ):
            yield command.qualified_name, [parameter.name for parameter in command.parameters]


async def _hunt(club, hunter, quarry):
    """All that comes of every command, action and page, and of each button that they offer."""
    ways = [(hunter.forge, do(action.name, roster=1), {}) for action in SHARED_ACTIONS]
    ways += [(hunter.forge, Target("view", page, roster=1), {}) for page in PAGES]
    ways += [(hunter.forge, Target("entry", subject=str(n)), {}) for n in range(1, 10)]
    for name, options in _commands(club):
        if name.split()[0] in ("campaign", "organiser", "roster", "roll", "battle", "help", "undo"):
            ways.append((hunter.slash, name, {}))
            ways += [(hunter.slash, name, {"player": quarry})] * ("player" in options)
    seen, tapped = [], set()
    for way, what, options in ways:
        club.tick()
        await way(what, **options)
        seen.append((what, _seen(club, hunter)))
        for label in [] if hunter.screen.is_modal else hunter.screen.labels:
            if label not in tapped and not label.startswith(_CHANGES_THINGS):
                tapped.add(label)
                await club.wait(2)
                await way(what, **options)
                if label in hunter.screen.labels:
                    seen.append((what, label, _seen(club, await hunter.tap(label))))
    return seen


async def _all_that_others_see(club, secret):
    a, b, c, _ = await season(club, pack_file(WORKS), *TEAMS)
    await order(a, secret)
    await order(b, RAID)  # A refusal would tell a team-mate that the Gold is spent.
    seen = [*await _hunt(club, c, a), *await _hunt(club, club.organiser, a)]
    with closing(sqlite3.connect(club.database)) as sql:
        stored = sql.execute("SELECT key, body FROM documents WHERE key != 'campaign'").fetchall()
        stored += sql.execute("SELECT title, notes, answers, inputs FROM journal").fetchall()
    return [*seen, *(_VARYING.sub("#", str(one)) for one in [*club.posts(), *stored])]


async def test_nothing_that_a_rival_or_an_organiser_can_see_depends_on_an_order(tmp_path):
    seen = []
    for secret in (RAID, {"Order what": "Fortify", "Site": "Mill"}):
        async with open_club(tmp_path / f"{len(seen)}.db") as club:
            seen.append(await _all_that_others_see(club, secret))
            assert not club.posts("revealed")
    assert len(seen[0]) > 300
    for one, other in zip(*seen, strict=True):
        assert one == other


async def test_an_organiser_cannot_give_or_read_a_players_orders(club, works, olive):
    await order(works[0], RAID)
    assert "An order is secret" in (await olive.forge(do("order", roster=1))).refusal


async def test_an_erased_players_order_says_why_it_has_no_proof(club, olive):
    await olive.slash("campaign create", name="Marches", system="other", pack="Border war")
    await olive.finish()
    zoe = await join(club.player("zoe"), "Host", "North")
    await order(zoe, {"Target": "C3"})
    await zoe.navigate("help", "Erase me", "Erase me")
    await reveal(club)
    details = (await olive.tap("Details", club.post("revealed"))).text
    assert "its owner has been erased" in details and "salt" not in details


async def test_a_fifth_team_mate_against_one_place_is_told_that_the_order_fails(club, olive):
    await olive.slash("campaign create", name="Marches", system="other", pack="Border war")
    await olive.finish()
    for n in range(6):
        player = await join(club.player(f"p{n}"), f"Host {n}", "North" if n else "South")
        await order(player, {"Target": "C3"})
    post = await reveal(club)
    assert post.count("It fails: 4 of that side attack C3 already") == 1
    game = club.read(club.post("Attack on C3")).text
    assert "Host 4" in game and "Host 5" not in game
