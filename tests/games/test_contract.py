"""What every system must do, whatever its game.

A system brings `tests/<key>/sample.py`, with:

- `under_way(club)`: a campaign in which Alice and Bob have rosters, have fought, and owe nothing;
- `largest(club, player, rng)`: gives a player the largest roster, with the longest names;
- `TYPED`: text for the typed questions that need a format, by part of their label;
- `SCENES`: for an action that needs more than that campaign, `async (club) -> player, target`.
"""

import io
import json
import random
import re
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest
from pypdf import PdfReader

import bot
from rules.campaign.system import Scope
from rules.engine.sheets import Target, do
from rules.games.registry import SYSTEMS
from rules.season import SHARED_ACTIONS
from tests.support import armies, monkey
from tests.support.searching import tables_with
from tests.support.seasons import documents, rows

REQUIRED = {"create", "add", "edit", "remove", "postbattle", "adjust"}
OWN_ACTIONS = [
    (key, action.name)
    for key, system in SYSTEMS.items()
    for action in system.actions
    if action.name != "transfer"  # It needs a file, and has tests of its own.
]
ATTEMPTS = 6
GAMES_WITH_UNITS = [key for key, system in SYSTEMS.items() if system.action("muster")]


def sample(key):
    return import_module(f"tests.games.{key}.sample")


async def scene(club, key, action, rng):
    """Who starts an action, and how."""
    alice, bob = club.player("alice"), club.player("bob")
    if special := sample(key).SCENES.get(action.name):
        return await special(club)
    if action.name == "create":
        return club.player("carol"), do("create")
    if action.name == "postbattle":
        await alice.slash("postbattle", opponent=bob, result=rng.choice(["won", "lost", "draw"]))
        await alice.tap("Another game")
    elif action.scope in (Scope.UNREPORTED, Scope.SEAT):
        await alice.slash("battle start", opponent=bob)
        if action.name != "muster":
            await alice.finish()
    if action.organiser:
        return club.organiser, do(action.name, roster=1)
    return alice, do(action.name)


async def finish_at_random(start, rng, typed):
    """Some answers end in a refusal, as they should, so a few sets of them are tried."""
    for _ in range(ATTEMPTS):
        player = await start()
        await monkey.play(player, rng, typed)
        if player.screen.markdown.startswith("## "):
            return
    raise AssertionError(f"{start} never finished:\n{player.screen}")


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_system_has_the_actions_that_the_shared_commands_start(key):
    names = [action.name for action in SYSTEMS[key].actions]
    assert set(names) >= REQUIRED
    assert len(names) == len(set(names))
    assert set(names) & {action.name for action in SHARED_ACTIONS} == {"postbattle"}
    assert all(len(name) <= 20 for name in names)


@pytest.mark.parametrize("key", sorted(SYSTEMS.keys() - {"other"}))
def test_the_screens_and_services_name_no_game(key):
    root = Path(bot.__file__).parent
    files = [*root.glob("ui/**/*.py"), *root.glob("services/**/*.py")]
    name = re.compile(key.removesuffix("s"), re.IGNORECASE)
    assert files
    assert [file.name for file in files if name.search(file.read_text(encoding="utf-8"))] == []


async def rosters_of(*players):
    """Without the count of ids, since an undone unit's stays taken."""
    return [await player.export() | {"ids_made": 0} for player in players]


@pytest.mark.parametrize(("key", "name"), OWN_ACTIONS)
async def test_an_action_finishes_across_restarts_and_undo_restores_the_rosters(club, key, name):
    rng = random.Random(f"{key}/{name}")
    club.seed_dice(rng)
    await sample(key).under_way(club)
    player, target = await scene(club, key, SYSTEMS[key].action(name), rng)
    alice, bob = club.player("alice"), club.player("bob")
    before = await rosters_of(alice, bob)

    club.restart_between_steps = True
    # After each step that posts, the player checks that the way on is the newest message.
    await finish_at_random(partial(player.forge, target), rng, sample(key).TYPED)
    club.restart_between_steps = False
    newest = club.newest(player)
    assert newest is player.message or club.read(newest).labels, "a post hides what comes next"
    assert tables_with(club.database, "alice", "olive") == {"people"}, "a name was stored"

    undoable = "Undo" in player.screen.labels
    if undoable:
        await player.slash("undo")
        assert "✓ Undone" in (await player.tap("Undo")).text
    if undoable or SYSTEMS[key].action(name).undoable:
        assert await rosters_of(alice, bob) == before


def all_of_a_roster(club, roster):
    """Its documents, dice and secrets."""
    own = {
        k: body for k, body in documents(club).items() if re.fullmatch(rf"\w+(/\d+)?/{roster}", k)
    }
    own = {k: body for k, body in own.items() if not k.startswith(("battle/", "stakes/", "deed/"))}
    faces = rows(club, "SELECT * FROM faces WHERE slot || '/' LIKE ?", f"%r{roster}/%")
    secrets = rows(club, "SELECT * FROM secrets WHERE roster = ?", roster)
    return own, [*map(tuple, faces)], [*map(tuple, secrets)]


async def spare_army(club, key, player, file):
    """Give a player a second army, which is the one that they last used. Gives its id."""
    player.army = (await player.export())["name"]
    await armies.allow(club, 3)
    await player.run(
        "roster import", {"Fight for": "Defenders"} if key == "other" else {}, file=file
    )
    return rows(club, "SELECT max(roster) FROM journal")[0][0]


@pytest.mark.parametrize(("key", "name"), OWN_ACTIONS)
async def test_an_action_of_a_player_with_two_armies_changes_only_the_one_meant(club, key, name):
    rng, action = random.Random(f"{key}/{name}"), SYSTEMS[key].action(name)
    club.seed_dice(rng)
    await sample(key).under_way(club)
    alice = club.player("alice")
    file = await armies.copy_of(club.player("bob"), "The Spare")
    player, target = (alice, do(name)) if action.founds else await scene(club, key, action, rng)
    owner = alice if player is club.organiser else player
    meant = (await owner.export())["id"]
    spare = await spare_army(club, key, owner, file)
    before, ((last,),) = all_of_a_roster(club, spare), rows(club, "SELECT max(number) FROM journal")

    await finish_at_random(partial(player.forge, target), rng, sample(key).TYPED)
    assert all_of_a_roster(club, spare) == before
    made = rows(club, "SELECT roster FROM journal WHERE number > ?", last)
    made += rows(club, "SELECT roster FROM secrets WHERE NOT revealed")
    expected = spare + 1 if action.founds else 0 if action.scope is Scope.CAMPAIGN else meant
    # Some answers change nothing, such as the muster that a battle already has.
    assert {roster for (roster,) in made} <= {expected}
    assert made or (key, name) in [("champions", "muster"), ("heresy", "model-value")]


@pytest.mark.parametrize("key", SYSTEMS)
async def test_a_shared_action_of_a_player_with_two_armies_changes_only_the_one_meant(club, key):
    rng = random.Random(key)
    club.seed_dice(rng)
    await sample(key).under_way(club)
    alice = club.player("alice")
    spare = await spare_army(club, key, alice, await armies.copy_of(alice, "The Spare"))
    before = all_of_a_roster(club, spare)
    own = [a for a in SHARED_ACTIONS if a.scope is not Scope.CAMPAIGN and not a.organiser]
    in_battle = [a for a in own if a.scope is not Scope.ROSTER and a.name != "change-army"]
    for action in (*in_battle, *(a for a in own if a.scope is Scope.ROSTER)):
        if action is in_battle[0]:
            await alice.slash("battle start", opponent=club.player("bob"))
        await monkey.play(await alice.forge(do(action.name)), rng, sample(key).TYPED, give_up=True)
        if action.name == "rename":
            alice.army = json.loads(documents(club)["roster/1"].body)["name"][:20]
        assert "Which army?" not in alice.text
        assert all_of_a_roster(club, spare) == before, action.name
    assert len(rows(club, "SELECT 1 FROM journal WHERE roster = ?", spare)) == 1


@pytest.mark.parametrize("key", SYSTEMS)
async def test_the_shared_actions_finish_in_every_system(club, key):
    rng = random.Random(key)
    club.seed_dice(rng)
    await sample(key).under_way(club)
    alice, carol, olive = club.player("alice"), club.player("carol"), club.organiser
    typed = {table.name: "1-3 One: a\n4-6 Two: b" for table in SYSTEMS[key].all_tables}
    await monkey.play(await carol.tap("Join", club.post("Tap Join")), rng, sample(key).TYPED)
    await alice.slash("battle start", opponent=club.player("bob"))
    for player, names in [
        (alice, ["rename", "ally", "guest", "result", "dispute"]),
        (olive, ["nudge", "void", "settings", "grant", "next-round", "table", "retire", "end"]),
    ]:
        for name in names:
            # A campaign does not end over a dispute, so the ruling is on the disputed battle.
            target = do(name, battle=2 if name == "void" else 0)
            await finish_at_random(partial(player.forge, target), rng, typed)
    assert club.posts("final standings")


@pytest.mark.parametrize("key", SYSTEMS)
async def test_the_largest_rosters_fit_every_screen(club, key):
    """simcord refuses any message or modal that passes one of Discord's limits."""
    rng = random.Random(key)
    club.seed_dice(rng)
    await sample(key).under_way(club)
    carol, dave = club.player("carol"), club.player("dave")
    for player in (carol, dave):
        await sample(key).largest(club, player, rng)
    await monkey.play(await carol.slash("battle start", opponent=dave), rng, sample(key).TYPED)
    for player, result in ((carol, "won"), (dave, "lost")):
        await monkey.play(await player.slash("postbattle", result=result), rng, sample(key).TYPED)
        assert "✓ Saved" in player.text
    card = club.card(len(club.cards()))
    pages = club.read(card).text
    if "Next page ▶" in club.read(card).labels:
        pages += await (await carol.tap("Next page ▶", card)).all_pages()
    assert "✓ reported" in pages

    name = (await carol.export())["name"]
    for command in ("roster show", "roster history", "campaign show", "campaign history", "help"):
        assert await (await carol.slash(command)).all_pages()
    assert name in await (await carol.slash("campaign standings")).all_pages()
    await (await carol.slash("roster show")).tap("Share")
    assert name in club.posts()[-1]
    units = [*(await carol.suggestions("roster show", "unit")).values()]
    for unit in units:
        assert (await carol.slash("roster show", unit=unit)).screen.markdown.startswith("## ")
    for view in SYSTEMS[key].views:
        assert await (await carol.forge(Target("view", view))).all_pages()
    await carol.slash("roster print")
    assert (
        "@everyone *Ærø*"
        in PdfReader(io.BytesIO(club.file(carol.message, ".pdf"))).pages[0].extract_text()
    )

    for message in club.messages():
        markdown = club.read(message).markdown
        assert not any(live in markdown for live in ("@everyone", "<@1>", "https://b", "*Ærø*"))


def what_a_battle_depends_on(system, exported):
    roster = system.roster.model_validate({k: v for k, v in exported.items() if k != "player_text"})
    free = {"name": True, "note": True, "characters": {"__all__": {"name"}}}
    return {unit.id: unit.model_dump(exclude=free) for unit in system.units(roster)}


@pytest.mark.parametrize("by", ["muster", "result"])
@pytest.mark.parametrize("key", GAMES_WITH_UNITS)
async def test_no_action_of_a_committed_roster_changes_what_its_battle_depends_on(club, key, by):
    rng, system, typed = random.Random(f"{key}/{by}"), SYSTEMS[key], sample(key).TYPED
    club.seed_dice(rng)
    await sample(key).under_way(club)
    alice, bob = club.player("alice"), club.player("bob")
    await finish_at_random(partial(alice.slash, "roster add"), rng, typed)
    added = alice.message
    if by == "muster":
        await monkey.play(await alice.slash("battle start", opponent=bob), rng, typed)
    else:
        await (await bob.slash("postbattle", opponent=alice, result="draw")).tap("Another game")
    before = what_a_battle_depends_on(system, await alice.export())

    await alice.tap("Undo", added)
    assert "committed" in alice.text or "depends on “" in alice.text
    for action in (*system.actions, *SHARED_ACTIONS):
        if action.scope in (Scope.ROSTER, Scope.PLAYER) and not (action.organiser or action.founds):
            await monkey.play(await alice.forge(do(action.name)), rng, typed, give_up=True)
            if not action.while_committed:
                assert "is committed to Battle 2" in alice.text and "Report" in alice.screen.labels
    exported = await alice.export()
    assert before.items() <= what_a_battle_depends_on(system, exported).items()
    assert not exported["retired"]


@pytest.mark.parametrize("key", GAMES_WITH_UNITS)
async def test_a_muster_can_be_withdrawn_until_there_is_a_result(club, key):
    rng, typed = random.Random(key), sample(key).TYPED
    await sample(key).under_way(club)
    alice, bob = club.player("alice"), club.player("bob")
    await monkey.play(await alice.slash("battle start", opponent=bob), rng, typed)
    assert (await bob.navigate("roster show", "Retire")).screen.in_flow, "it commits nobody else"
    await (await alice.navigate("roster show", "Retire", "Withdraw muster")).finish()
    assert (await alice.navigate("roster show", "Retire")).screen.in_flow
    await bob.slash("postbattle", result="draw")
    assert "has a result" in (await alice.forge(do("withdraw"))).text
