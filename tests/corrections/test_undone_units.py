"""An undone unit's id is never given out again, and its dice are never rolled again."""

from tests.corrections.test_undo import undo
from tests.games.crusade import sample as crusade
from tests.season.play.scenes import adjust, fight, pack_file, season, void

GLORY = 'counter = [{ name = "Glory", holder = "unit" }]'


async def ids(player):
    return {unit["name"]: unit["id"] for unit in (await player.export())["units"]}


async def test_a_new_unit_has_none_of_an_undone_units_counters(club):
    a, *_ = await season(club, pack_file(GLORY))
    await a.run("roster add", {"Units": "Pikes"})
    await adjust(club, "Glory", {"Add how many": 4}, player=a)
    assert "Glory: 4" in (await a.slash("roster show", unit="Pikes")).text
    await undo(a)
    await a.run("roster add", {"Units": "Bows"})
    assert "Glory: 0" in (await a.slash("roster show", unit="Bows")).text


async def test_an_id_stays_taken_through_corrections_and_further_undos(club):
    a, b, *_ = await season(club, pack_file(""), system="crusade")
    await fight(a, b)
    for name in ("Ogryns", "Ratlings"):
        await a.run("roster add", {"Datasheet": name, "Points": 10})
    await undo(a)
    await void(club, 1)
    assert await ids(a) == {"Line Squad": "u1", "Ogryns": "u2"}
    await undo(a)
    await a.run("roster add", {"Datasheet": "Kasrkin", "Points": 10})
    assert await ids(a) == {"Line Squad": "u1", "Kasrkin": "u4"}


async def test_units_that_are_undone_and_added_again_get_no_new_dice(club, alice, olive):
    async def recruit(name):
        await alice.run("roster add", {"Datasheet": name, "Points": 5})
        await crusade.owe_an_honour(club, name)
        await alice.slash("crusade honours")
        way = {"Which Battle": "Roll Weapon"} if "Which Battle" in alice.text else {}
        await alice.finish(way | {"Which weapon": "Gun"})
        return club.posts()[-1]

    await crusade.founded(club)
    club.load_dice(1, 2, 3, 4, *[5, 6] * 4)
    for _ in range(3):
        assert "Finely Balanced and Brutal" in await recruit("Ogryns")
        assert "Armour Piercing and Master-worked" in await recruit("Ratlings")
        for player in (alice, olive, alice) * 2:
            assert "✓ Undone" in (await undo(player)).text
