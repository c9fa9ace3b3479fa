"""A Knight Households campaign for the contract test, the demo and the screenshots."""

from dataclasses import replace
from unittest.mock import patch

from rules.campaign.system import Action
from rules.engine.sheets import do
from rules.games.knights import KNIGHTS
from rules.games.knights.data.catalogue import BANNER_TYPES
from rules.games.knights.data.units import Banner
from rules.games.knights.roster.outfitting import new_knight
from rules.games.registry import SYSTEMS
from tests.support.monkey import awkward_name

TYPED = {"Points level": "99999", "Cost of repairs": "5"}

CANNONS = {"Weapons": "Battlecannon + melee"}
REAVER = {"Left arm": "Volcano", "Right arm": "Gatling", "Carapace": "Apocalypse"}


async def start(club, armoury=2000, income=100):
    answers = {"Starting Armoury": armoury, "Income": income}
    await club.start("knights", "The Fall of Molech", answers)


async def found(player, name, house, allegiance):
    await player.run("roster create", {"Allegiance": allegiance, "Which House": house}, name=name)


async def buy(player, kind, name, answers=None):
    await player.run("roster add", {"Buy what": kind, "Name": name, **(answers or {})})


async def nominate(player, banner, name, *faces, table="Knightly"):
    player.club.load_dice(*faces)
    await player.run("knights seneschal", {"Seneschal's": name, "Roll their": table}, banner=banner)


async def founded(club):
    alice, bob = club.player("alice"), club.player("bob")
    await start(club)
    await found(alice, "Spears of Voltoris", "Terryn", "Loyalist")
    await buy(alice, "Questoris", "Iron Oath", CANNONS)
    await buy(alice, "Questoris", "Dawn Riders", CANNONS)
    await buy(alice, "Cerastus", "Long Spears")
    await buy(alice, "Reaver", "Pax Ferrum", REAVER)
    await nominate(alice, "Iron Oath", "Lady Isolde", 4, 3)
    await found(bob, "The Serpent Court", "Devine", "Traitor")
    await buy(bob, "Cerastus", "Fangs")
    await buy(bob, "Questoris", "Coils", CANNONS)
    await buy(bob, "Questoris", "Scales")
    await nominate(bob, "Fangs", "Lord Maldor", 5, 1, table="Devine")


async def first_battle(club):
    """Alice loses two Knights. Bob loses a Banner, and buys another."""
    alice, bob = club.player("alice"), club.player("bob")
    await alice.run(
        "postbattle",
        {
            "Your Banners": ["Dawn Riders"],
            "Tick any": ["Lady Isolde got a kill"],
            "Which Knights": ["Dawn Riders: Knight 2", "Dawn Riders: Knight 3"],
            "What did their": ["Scales"],
        },
        opponent=bob,
        result="won",
    )
    await bob.run("postbattle")
    await buy(bob, "Questoris", "New Scales")


async def under_way(club):
    await founded(club)
    await first_battle(club)


async def largest(club, player, rng):
    """Two Seneschals and 198 Banners. Most are written in one go, as buying each would be slow."""
    await found(player, awkward_name(rng), "Krast", "Loyalist")
    for name in ("First", "Second"):
        await buy(player, "Questoris", name)
        await nominate(player, name, awkward_name(rng))
    names = [awkward_name(rng) for _ in range(196)]

    def stock(game, ask, log):
        kind = BANNER_TYPES[0]
        knights = [new_knight(kind, n, kind.arms[0], list(kind.options)) for n in range(1, 7)]
        for name in names:
            id = game.roster.new_id()
            game.roster.banners.append(
                Banner(id=id, name=name, type=kind.name, scale=3, knights=knights, veteran=True)
            )

    stocked = replace(KNIGHTS, actions=[*KNIGHTS.actions, Action("stock", "Stock", stock)])
    with patch.dict(SYSTEMS, knights=stocked):
        await (await player.forge(do("stock"))).finish()


async def _founding(club):
    carol = club.player("carol")
    await found(carol, "The Hollow Crown", "Krast", "Loyalist")
    await buy(carol, "Cerastus", "Wardens")
    return carol, do("nominate")


async def _in_reserve(club):
    alice = club.player("alice")
    await alice.run("roster remove", unit="Iron Oath")
    return alice, do("assign")


async def _mustered(club):
    alice = club.player("alice")
    await alice.slash("battle start", opponent=club.player("bob"))
    await alice.finish({"Points level": 1000})
    return alice, do("reroll")


SCENES = {"nominate": _founding, "assign": _in_reserve, "reroll": _mustered}
