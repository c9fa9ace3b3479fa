"""XP stays with its Agenda and its unit, whatever the player changes their mind about."""

import pytest

from tests.games.crusade.sample import founded

BOTH = {"Anything else": ["Hold", "Slay"], "XP from Hold": {"Kasrkin": 3}}
BOTH |= {"XP from Slay": {"Chimera": 1}}


@pytest.fixture
async def war(club):
    await founded(club)
    await club.organiser.run("organiser table", {"Agendas": "Hold\nSlay\nScout"}, name="agendas")
    return club


async def earned(player):
    """Each unit's XP beyond the 1 for fighting."""
    units = (await player.export())["units"]
    return {unit["name"]: unit["xp"] - 1 for unit in units if unit["xp"] != 1}


async def tally(player, prompt, unit, *, back=False):
    await player.slash("crusade tally")
    if back:
        await player.tap("Take one back")
    (menu,) = (menu for menu in player.screen.menus if prompt in menu["placeholder"])
    await player.use(menu, [o["value"] for o in menu["options"] if o["label"] == unit])


async def test_unticking_the_first_agenda_leaves_the_second_its_own_xp(war, alice, bob):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(
        BOTH, until="Confirm"
    )
    await (await alice.tap("Back")).tap("Back")
    await alice.finish({"Anything else": ["Slay"]})
    assert await earned(alice) == {"Chimera": 1}


async def test_so_does_unticking_it_in_an_amendment(war, alice, bob):
    await alice.run("postbattle", BOTH, opponent=bob, result="lost")
    await (await alice.tap("Amend", war.card(1))).finish({"Anything else": ["Slay"]})
    assert await earned(alice) == {"Chimera": 1}


async def test_a_new_muster_clears_a_dropped_agenda_and_a_unit_left_out(war, alice, bob):
    await alice.run("battle start", {"Agendas": ["Hold", "Slay"]}, opponent=bob)
    for agenda, unit in [("Hold", "Kasrkin"), ("Slay", "Chimera"), ("Slay", "Hellhound")]:
        await tally(alice, agenda, unit)
    again = {"Agendas": ["Slay", "Scout"], "Which units": ["Kasrkin", "Chimera"]}
    await (await alice.tap("Muster", war.card(1))).finish(again)
    assert "Hold is cleared" in alice.text and "Hellhound is left out" in alice.text
    await alice.run("postbattle", result="lost")
    assert {name: xp for name, xp in (await earned(alice)).items() if xp >= 0} == {"Chimera": 1}
    assert (await earned(alice))["Hellhound"] == -1
    assert "+1 for Slay" in (await alice.tap("Details", war.card(1))).text


@pytest.mark.parametrize("until", ["Confirm", None])
async def test_taking_a_tally_back_keeps_what_was_entered_on_the_report(war, alice, bob, until):
    await alice.run("battle start", {"Agendas": ["Hold", "Slay"]}, opponent=bob)
    await tally(alice, "Hold", "Kasrkin")
    await tally(alice, "kill", "Chimera")
    await alice.slash("postbattle", result="lost")
    if until:
        corrected = {"Anything else": ["Correct"], "Kills": {"Chimera": 4}}
        await alice.finish(corrected | {"XP from Hold": {"Kasrkin": 3}}, until=until)
    else:  # The counts are tapped in, and not yet given.
        await alice.finish({"Anything else": ["Correct"]}, until="Kasrkin ×1")
        for label in ["Kasrkin ×1", "Kasrkin ×2", "Chimera ×1", "Chimera ×2", "Chimera ×3"]:
            await alice.tap(label)
    await tally(alice, "Hold", "Kasrkin", back=True)
    await tally(alice, "kill", "Chimera", back=True)
    await alice.run("postbattle")
    assert await earned(alice) == {"Kasrkin": 2, "Chimera": 1}


@pytest.mark.parametrize(("which", "asked"), [("Slay", {}), ("Another", {"XP from Slay": {}})])
async def test_a_tally_with_no_name_is_asked_about_and_paid_once(war, alice, bob, which, asked):
    await bob.slash("battle start", opponent=alice)
    await tally(alice, "Agenda 2", "Kasrkin")
    await (await alice.slash("postbattle", result="lost")).tap("Correct the tallies")
    await alice.use(alice.screen.onward[0])
    await alice.finish({"Anything else": ["Slay"], "Which did you tally": which} | asked)
    assert await earned(alice) == {"Kasrkin": 1}
    paid_for = "Slay" if which == "Slay" else "Agenda 2"
    assert f"+1 for {paid_for}" in (await alice.tap("Details", war.card(1))).text


async def test_emptying_the_pad_keeps_the_mark_that_was_given_on_the_report(war, alice, bob):
    await alice.run("battle start", {"Agendas": ["Hold", "Slay"]}, opponent=bob)
    await tally(alice, "Hold", "Kasrkin")
    await alice.slash("postbattle", result="lost")
    await alice.finish({"Marked": "Hellhound"}, until="Confirm")
    await tally(alice, "Hold", "Kasrkin", back=True)
    await alice.run("postbattle")
    assert await earned(alice) == {"Hellhound": 3}


async def test_a_muster_asks_which_agenda_was_tallied_and_suggests_nothing(war, alice, bob):
    await bob.slash("battle start", opponent=alice)
    await tally(alice, "Agenda 1", "Kasrkin")
    await (await alice.tap("Muster", war.card(1))).fill({"Agendas": ["Hold", "Slay"]})
    assert "Which did you tally" in alice.text and not alice.screen.onward
    await alice.tap("Slay")
    assert "Kasrkin: Slay +1" in (await alice.slash("crusade tally")).text
