"""Several players' flows, interleaved with undo, corrections, settings and restarts."""

import json
import os
import random
from collections import Counter

import pytest

from rules.battle.model import Battle
from rules.campaign.documents import Directory
from rules.campaign.system import Scope
from rules.engine.sheets import Target, do
from rules.games.registry import SYSTEMS
from tests.support import armies, monkey
from tests.support.effort import SOAK_STEPS
from tests.support.seasons import RandomSeason, documents, rosters_in, rows

EXPERIENCE = {
    "champions": "honours",
    "crusade": "xp",
    "heresy": "xp",
    "knights": None,
    "titans": None,
}
"""The field of a unit that its awards add up to."""
UNDOABLE_SINCE = """SELECT 1 FROM journal
    WHERE user = ? AND number > ? AND undoable AND undone_by IS NULL AND undoes IS NULL"""


async def undo(player):
    await player.slash("undo")
    return await player.tap("Undo") if "Undo" in player.screen.labels else player


async def amend(player, battle):
    card = player.club.card(battle)
    if "Amend" in player.club.read(card).labels:
        return await player.tap("Amend", card)
    # A phone may still show a card as it was before an undo or a void.
    return await player.forge(Target("amend", battle=battle))


async def begin_something(season, player, set_up):
    club, rng = season.club, season.rng
    battle = rng.randint(1, len(club.cards()))
    if player is season.players[0]:
        player.army = rng.choice(season.armies)
    if player is club.organiser and rng.random() < 0.6:
        commands = {
            "void": {"battle": battle},
            "amend": {"battle": battle, "player": rng.choice(season.players[:2])},
            "grant": {},
            "settings": {},
        }
        name = rng.choice([*commands])
        # Undoing the settings that the campaign began with can stop all play, and the soak with it.
        if rng.random() < 1 / 3 and rows(club, UNDOABLE_SINCE, player.id, set_up):
            return await undo(player)
        return await player.slash(f"organiser {name}", **commands[name])
    if rng.random() < 0.5:
        await player.slash("postbattle")
        other = rng.choice([one for one in (*season.players, club.organiser) if one is not player])
        if "Who is the opponent?" in player.text:
            await player.slash("postbattle", opponent=other, result=rng.choice(["won", "lost"]))
        if "Another game" in player.screen.labels:
            await player.tap("Another game")
        return player
    own = [
        a.name
        for a in season.system.actions
        if a.scope is Scope.ROSTER and not a.organiser and a.name != "remove"
    ]
    match rng.choice(["action", "undo", "amend"]):
        case "action":
            return await player.forge(do(rng.choice(own)))
        case "undo":
            return await undo(player)
        case "amend":
            return await amend(player, battle)


def check_totals(club, key, brought):
    """`brought` has, by roster, the battles that it had fought before it was imported."""
    stored = documents(club)
    standing = rows(club, "SELECT * FROM journal WHERE undone_by IS NULL AND undoes IS NULL")
    reports = Counter((e["battle"], e["roster"]) for e in standing if e["action"] == "postbattle")
    battles = [Battle.load(*body) for name, body in stored.items() if name.startswith("battle/")]
    assert reports == Counter((b.number, s.roster) for b in battles for s in b.seats if s.reported)
    waiting = {tuple(row) for row in rows(club, "SELECT battle, roster FROM seats WHERE waiting")}
    assert waiting == {(b.number, seat.roster) for b in battles for seat in b.waiting}

    awarded = Counter()
    for entry in standing:
        for award in json.loads(entry["awards"]):
            awarded[award["roster"] or entry["roster"], award["unit"]] += award["amount"]
    listed = Directory.load(*stored["directory"]).rosters
    for name, roster in rosters_in(stored).items():
        assert listed[roster["id"]] == SYSTEMS[key].listing(stored[name])
        fought = sum(roster["id"] == theirs for _, theirs in reports) + brought[roster["id"]]
        assert roster.get("games", roster.get("battles", fought)) == fought
        for unit in roster["units"] if EXPERIENCE[key] else []:
            assert unit[EXPERIENCE[key]] == awarded[roster["id"], unit["id"]], unit


@pytest.mark.parametrize("key", EXPERIENCE)
async def test_totals_agree_with_the_history_whatever_is_interleaved(club, key):
    season = RandomSeason(club, key, random.Random(f"{key}/{os.environ.get('WARCLERK_SEED')}"))
    rng, typed = season.rng, season.sample.TYPED
    await season.sample.under_way(club)
    season.players.append(carol := club.player("carol"))
    await season.play(await carol.tap("Join", club.post("Tap Join")))
    await season.play(await carol.slash("roster add"))
    alice = season.players[0]
    season.armies = [(await alice.export())["name"], "Second Army"]
    await armies.allow(club, 2)
    await armies.add_second(alice, "Second Army")
    await armies.add_non_player(club, "The Villain", like=season.players[1])
    imported = [one for one in rosters_in(documents(club)).values() if one["id"] > 3]
    brought = Counter({one["id"]: one.get("games", one.get("battles", 0)) for one in imported})
    ((set_up,),) = rows(club, "SELECT max(number) FROM journal")
    for step in range(SOAK_STEPS):
        player = rng.choice([*season.players, club.organiser])
        for _ in range(rng.randint(1, 6)):
            if player.result and player.screen.in_flow and rng.random() > 0.02:
                await monkey.step(player, rng, typed)
            else:
                await begin_something(season, player, set_up)
        if rng.random() < 0.02:
            await club.restart()
        if step % 10 == 9:
            check_totals(club, key, brought)
    assert len(rows(club, "SELECT 1 FROM journal WHERE action = 'postbattle'")) > 2
    assert rows(club, "SELECT 1 FROM journal WHERE roster > 3 AND number > ?", set_up)
