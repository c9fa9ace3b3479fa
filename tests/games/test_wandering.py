"""Second thoughts leave no trace: only a player's last answers count."""

import random
from importlib import import_module

import pytest

from rules.games.registry import SYSTEMS
from tests.games.crusade.test_second_thoughts import tally
from tests.support.wanderer import Wanderer

TYPED = {"Agreed size": "3000", "Points level": "99999", "Agendas": "Hold; Slay; Scout"}
SEEDS = [(key, seed) for key in SYSTEMS for seed in range(12 if key == "crusade" else 4)]


class Fours:
    """Dice that show the same in both campaigns, whatever order they are rolled in."""

    def randint(self, lowest, sides):
        return min(4, sides)


async def campaign(club, key, name):
    club = club.another_server(name)
    await import_module(f"tests.games.{key}.sample").founded(club)
    if key == "crusade":
        await club.organiser.run(
            "organiser table", {"Agendas": "Hold\nSlay\nScout"}, name="agendas"
        )
    return club, club.player("alice"), club.player("bob")


def on_the_pad(player):
    """Each Agenda's menu, with each unit in it."""
    menus = (menu for menu in player.screen.menus if menu["placeholder"].startswith("+1 XP"))
    return [(menu["placeholder"], option["label"]) for menu in menus for option in menu["options"]]


async def musters(club, player, wanderer, rng, *, has_pad):
    """Muster twice, and give the taps on the pad that should still stand."""
    await wanderer.wander(player, backs=2)
    taps = rng.sample(on_the_pad(await player.slash("crusade tally")), 3) if has_pad else []
    for tap in taps:
        await tally(player, *tap)
    await wanderer.wander(await player.tap("Muster", club.card(1)), backs=2)
    still = on_the_pad(await player.slash("crusade tally")) if has_pad else []
    return [tap for tap in taps if tap in still]


@pytest.mark.parametrize(("key", "seed"), SEEDS)
async def test_a_wandering_report_gives_the_roster_of_its_last_answers(club, key, seed):
    rng = random.Random(f"{key}/{seed}")
    club.seed_dice(Fours())
    typed = import_module(f"tests.games.{key}.sample").TYPED | TYPED
    first, wanderer, enemy = await campaign(club, key, "Wandering")
    _, decided, same_enemy = await campaign(club, key, "Decided")
    muster, report = Wanderer(rng, typed), Wanderer(rng, typed)
    if seed % 2 and SYSTEMS[key].action("muster"):
        await wanderer.slash("battle start", opponent=enemy)
        taps = await musters(first, wanderer, muster, rng, has_pad=key == "crusade")
        await muster.repeat(await decided.slash("battle start", opponent=same_enemy))
        for tap in taps:
            await tally(decided, *tap)
        if key == "crusade":
            pads = [await player.slash("crusade tally") for player in (wanderer, decided)]
            assert pads[0].text == pads[1].text
    result = rng.choice(["won", "lost", "draw"])
    await report.wander(await wanderer.slash("postbattle", opponent=enemy, result=result), backs=6)
    assert "✓ Saved" in wanderer.text
    await report.repeat(await decided.slash("postbattle", opponent=same_enemy, result=result))
    assert "✓ Saved" in decided.text
    anyone = {"player": 0, "player_text": ""}
    assert await wanderer.export() | anyone == await decided.export() | anyone
