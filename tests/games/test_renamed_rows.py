"""A table's row stays the same row, whatever it is called and wherever it is moved to."""

import random

import pytest

from tests.games.crusade import sample as crusade


async def retype(club, table, lines, renames):
    answers = {f"Has “{old}”": new for old, new in renames.items()}
    await club.organiser.slash("organiser table", name=table)
    box = club.organiser.screen.questions[0].label
    await club.organiser.finish({box: "\n".join(lines)} | answers)
    assert "✓ Saved" in club.organiser.text


SCARS = ["Crippling Damage", "Battle-weary", "Fatigued", "Disgraced", "Mark of Shame", "Deep Scars"]


async def lose_the_kasrkin(club, *faces):
    alice = club.player("alice")
    club.load_dice(*faces)
    await alice.slash("postbattle", opponent=club.player("bob"), result="lost")
    if "Another game" in alice.screen.labels:
        await alice.tap("Another game")
    await alice.finish({"Which were destroyed": ["Kasrkin"]})
    assert "✓ Saved" in alice.text and not club.env.dice.loaded


@pytest.mark.parametrize("seed", range(4))
async def test_renamed_and_reordered_scars_are_still_the_scars_that_a_unit_has(club, alice, seed):
    """The test keeps each row's first name, and works out by hand what the dice must give."""
    rng = random.Random(seed)
    await crusade.founded(club)
    order, called = [*SCARS], {scar: scar for scar in SCARS}
    taken = ["Battle-weary", *rng.sample([scar for scar in SCARS if scar != "Battle-weary"], 2)]
    for battle, scar in enumerate(taken):
        # Battle-weary fails the test on a 2, and each scar that the unit has is rolled again.
        rolls = [order.index(row) + 1 for row in (*taken[:battle], scar)]
        await lose_the_kasrkin(club, 2 if battle else 1, *rolls)
        before = await alice.export()
        rng.shuffle(order)
        renames = {called[row]: f"Wound {battle}{row[0]}{row[-1]}" for row in taken[: battle + 1]}
        called = {row: renames.get(name, name) for row, name in called.items()}
        await retype(club, "scars", [called[row] for row in order], renames)
        assert await alice.export() == before
    kasrkin = next(unit for unit in before["units"] if unit["name"] == "Kasrkin")
    assert [scar["name"] for scar in kasrkin["scars"]] == taken, (
        "a scar keeps the name it was given"
    )

    await (await alice.tap("Amend", club.card(3))).finish({"Marked": "Chimera"})
    after = next(unit for unit in (await alice.export())["units"] if unit["name"] == "Kasrkin")
    assert after["scars"] == kasrkin["scars"]


async def test_a_new_row_does_not_inherit_a_name_that_a_renamed_one_had(club, alice):
    await crusade.founded(club)
    await lose_the_kasrkin(club, 1, 3)
    await retype(
        club, "scars", ["Tired" if s == "Fatigued" else s for s in SCARS], {"Fatigued": "Tired"}
    )
    await retype(
        club, "scars", ["Tired", "Fatigued"], {f"{s}": "No" for s in SCARS if s != "Fatigued"}
    )
    await lose_the_kasrkin(club, 1, 1, 2)
    kasrkin = next(unit for unit in (await alice.export())["units"] if unit["name"] == "Kasrkin")
    assert len(kasrkin["scars"]) == 2


async def test_an_agenda_that_is_renamed_in_mid_report_keeps_its_xp(club, alice, bob):
    await crusade.founded(club)
    await retype(club, "agendas", ["Hold", "Slay teh Warlord"], {})
    await alice.slash("postbattle", opponent=bob, result="lost")
    await alice.finish({"Anything else": ["Slay"], "XP from": {"Kasrkin": 2}}, until="Confirm")
    file = (
        "pack.toml",
        b'name = "T"\nsystem = "crusade"\ntables.agendas.rows = ["Slay the Warlord", "Hold"]',
    )
    await club.organiser.run("organiser pack", {"Has “Slay teh": "Slay the"}, file=file)
    await alice.run("postbattle")
    assert "+2 for Slay the Warlord" in (await alice.tap("Details", club.card(1))).text
