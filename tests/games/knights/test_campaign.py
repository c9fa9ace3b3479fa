"""Knight Households, played through the real bot."""

import random

import pytest

from tests.games.knights.sample import (
    CANNONS,
    REAVER,
    buy,
    first_battle,
    found,
    founded,
    largest,
    nominate,
    start,
)
from tests.season.play.scenes import void


@pytest.fixture
async def war(club):
    await founded(club)
    return club


def armoury(roster):
    return sum(entry["points"] for entry in roster["statement"])


async def test_buying_a_banner_of_identical_knights_takes_at_most_four_steps(club, alice):
    await start(club)
    await found(alice, "Spears", "Terryn", "Loyalist")
    await buy(alice, "Questoris", "Iron Oath", CANNONS)
    assert alice.steps <= 4
    statement = (await alice.slash("knights armoury")).text
    assert "−165 → balance 2,335" in statement and "+500 → balance 2,500" in statement
    assert {-165, 500} <= {line["points"] for line in (await alice.export())["statement"]}


async def test_a_typical_battle_takes_19_taps_on_6_screens(war, alice, bob):
    alice.start_counting()
    await first_battle(war)
    assert (alice.taps, len(alice.screens)) == (19, 6)
    card = war.read(war.card(1))
    assert "Spears of Voltoris · 2 Knights lost · Armoury +120" in card.text
    assert "💀 Scales is destroyed" in card.text and card.phone_lines <= 20


async def test_a_banners_forgotten_knights_are_asked_for_again(war, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="lost")
    await alice.fill({"Your Banners": ["Dawn Riders", "Long Spears"]})
    await alice.tap("Dawn Riders: Knight 2")
    assert "You said that Long Spears lost Knights" in alice.text
    assert alice.screen.questions[0].label == "Which Knights were destroyed?"


async def test_a_repair_that_cannot_be_paid_returns_to_its_own_question(war, bob):
    carol = war.player("carol")
    await carol.run("roster create", {"What do you": "Titan", "Which Legion": "Mortis"}, name="L")
    await buy(carol, "Warhound", "Carrion")
    await carol.slash("postbattle", opponent=bob, result="lost")
    await carol.fill({"Your units": ["Carrion"], "Cost of repairs": 1901})
    await carol.tap("Yes")
    assert "so spend 1 less" in carol.text and "Cost of repairs: 1901" in carol.text
    await (await carol.tap("Continue")).finish({"Cost of repairs": 1900})
    assert armoury(await carol.export()) == 0


async def test_a_plain_lost_battle_takes_at_most_three_steps(war, alice, bob):
    await alice.run("postbattle", opponent=bob, result="lost")
    assert alice.steps <= 3


async def test_a_plain_lost_battle_takes_at_most_three_steps_with_200_units(war, bob):
    carol = war.player("carol")
    await largest(war, carol, random.Random(1))
    await carol.run("postbattle", opponent=bob, result="lost")
    assert carol.steps <= 3


async def test_the_salvage_preview_itemises_every_wreck(war, alice, bob):
    await bob.run("postbattle", {"Your units": ["Coils"]}, opponent=alice, result="lost")
    await alice.slash("postbattle")
    answers = {
        "Your units": ["Pax Ferrum"],
        "Your Banners": ["Dawn Riders"],
        "Who had active": "Only my side",
        "Which Knights": ["Dawn Riders: Knight 2", "Dawn Riders: Knight 3"],
        "Disabled on": ["Volcano"],
    }
    await alice.finish(answers, until="Confirm")
    for wreck in (
        "Salvage: Dawn Riders\nKnight 2: 20% of 50 = 10\nKnight 3: 20% of 50 = 10",
        "Salvage: Pax Ferrum\nTitan: 15% of 250 = 37.5\nVolcano: 50% of 25 = 12.5",
        "Salvage: enemy Coils\nLeader: 10% of 65 = 6.5\nKnight 2: 10% of 50 = 5\nKnight 3: 10%",
        "+86 Salvage, battle 1\n(86.5, rounded down)",
    ):
        assert wreck in alice.text
    await alice.tap("Confirm")
    assert "says it held the field alone. Not so" in war.read(war.card(1)).text


async def test_the_four_refusals_name_their_rules(war, alice, bob):
    await buy(alice, "Moirax", "Strays", {"Anything else": ["Freeblades"]})
    await alice.slash("knights seneschal", banner="Strays")
    assert alice.refusal.startswith("A Freeblade Banner can't have a Seneschal")

    await nominate(alice, "Dawn Riders", "Sir Kay")
    await alice.slash("knights seneschal", banner="Long Spears")
    assert alice.refusal.startswith("A Household has two Seneschals at most")

    await alice.run("postbattle", {"Your units": ["Long Spears"]}, opponent=bob, result="lost")
    await alice.slash("knights refill", banner="Long Spears")
    assert "only a Banner with a Knight left can be refilled" in alice.refusal

    await buy(alice, "Warlord-Sinister", "Dread")
    before = await alice.export()
    await (await alice.slash("roster add")).tap("Warmaster")
    await (await alice.tap("Continue")).fill({})
    left = 2500 - (165 + 165 + 170 + 300) - 105 + 34 + 100 - 720
    assert f"Everything is paid for from the Armoury, which holds {left:,} points" in alice.text
    assert await alice.export() == before


async def test_cancelling_changes_neither_a_seneschals_dice_nor_their_table(war, alice):
    war.load_dice(6, 2)
    await alice.slash("knights seneschal", banner="Dawn Riders")
    await alice.finish({"Roll their": "Terryn"}, until="Confirm")
    await alice.tap("Cancel")
    await alice.slash("knights seneschal", banner="Long Spears")
    assert "Roll their" not in str(alice.screen)
    await alice.finish(until="Confirm")
    assert "Hardened" in alice.text and "Peerless Leader" in alice.text


async def test_the_battle_card_lists_benefits_and_spends_rerolls(war, alice, bob):
    await (await bob.slash("battle start", opponent=alice)).finish({"Points level": 1000})
    assert bob.steps <= 2
    card = war.read(war.card(1)).text
    assert "Experienced Commander" in card and "Re-rolls: 5 of 5 left" in card
    await bob.tap("Re-roll", war.card(1))
    assert "Re-rolls: 4 of 5 left" in war.read(war.card(1)).text
    await alice.tap("Re-roll", war.card(1))
    assert "Re-rolls: 4 of 5 left" in war.read(war.card(1)).text


async def test_a_veterans_reroll_is_spent_from_the_cards_menu(war, alice, bob):
    await alice.run("postbattle", opponent=bob, result="draw")
    await alice.slash("battle start", opponent=bob)
    lances = {"Are these": "Change them", "Which has the High Scion": "Long Spears"}
    await alice.finish({"Points level": 1000, **lances})
    await alice.tap("Dawn Riders", war.card(2))
    card = war.read(war.card(2)).text
    assert "Dawn Riders · Veteran\nRe-rolls: 0 of 1 left" in card
    assert "Long Spears (High Scion)" in card


async def test_a_guests_wrecks_are_picked_from_the_catalogue(war, alice):
    await alice.slash("postbattle", opponent=war.player("visitor"), result="won")
    await alice.tap("Play as a guest")
    answers = {
        "Who had active": "Only my side",
        "Which enemy": "Warhound",
        "Another enemy": "Cerastus",
        "How many": "2",
        "Anything else": ["The leader"],
    }
    await alice.finish(answers, until="Confirm")
    assert "+35 Salvage" in alice.text


async def test_a_kill_among_a_guests_units_comes_back_with_its_battle(war, alice):
    await alice.slash("postbattle", opponent=war.player("visitor"), result="won")
    await alice.tap("Play as a guest")
    await alice.finish({"Tick any": ["Lady Isolde"], "Tap once": {"Titan, Scale 9": 1}})
    before = (await alice.export())["commanders"]
    assert before[0]["xp"] == 5 + 1 + 5
    await void(war, 1)
    await void(war, 1, "Spears of Voltoris won")
    assert (await alice.export())["commanders"] == before


async def test_an_unlisted_household_is_typed_in(war):
    carol = war.player("carol")
    await carol.run(
        "roster create", {"Which House": "Type another", "Household": "Makabius"}, name="M"
    )
    assert "Makabius · Loyalist" in (await carol.slash("roster show")).text


async def test_amending_a_report_brings_back_the_same_escape_roll(war, alice, bob):
    war.load_dice(2, 6, 6)
    await alice.run("postbattle", {"Your units": ["Iron Oath"]}, opponent=bob, result="lost")
    await alice.tap("Amend", war.card(1))
    assert "✓ Saved" in (await alice.finish({"Does a surviving": "Long Spears"})).text
    details = await (await alice.tap("Details", war.card(1))).all_pages()
    assert "rolled 2, needing 3+\nKilled" in details


async def test_a_card_outlives_a_mustered_banner_that_an_amendment_destroys(war, alice, bob):
    await alice.run("postbattle", opponent=bob, result="lost")
    await bob.run("postbattle")
    await (await alice.slash("battle start", opponent=bob)).finish({"Points level": 1000})
    await (await alice.tap("Amend", war.card(1))).finish({"Your units": ["Dawn Riders"]})
    card = war.read(war.card(2)).text
    assert "Lance 1\nIron Oath\n❗ Lost in an earlier battle" in card and "Long Spears" in card


async def test_a_crew_from_reserve_stays_aboard_through_an_amendment_in_a_later_battle(
    war, alice, bob
):
    await alice.run("postbattle", {"Your units": ["Pax Ferrum"]}, opponent=bob, result="lost")
    await bob.run("postbattle")
    await buy(alice, "Warhound", "Hound", {"Who crews": "Crew of Pax Ferrum"})
    crews = (await alice.export())["crews"]
    await (await alice.slash("battle start", opponent=bob)).finish({"Points level": 2000})
    await alice.tap("Amend", war.card(1))
    await alice.finish({"Your units": ["Pax Ferrum", "Dawn Riders"]})
    assert "Newer rules" not in await alice.all_pages()
    amended = await alice.export()
    assert [titan["name"] for titan in amended["titans"]] == ["Hound"]
    assert amended["crews"] == crews and len(amended["banners"]) == 2


async def test_a_removed_banner_stays_removed_when_a_void_makes_the_roster_new_again(
    war, alice, bob, olive
):
    await alice.run("postbattle", opponent=bob, result="lost")
    await alice.run("roster remove", unit="Dawn Riders")
    await olive.run("organiser void", {"Ruling": "Void it", "Reason": "Practice"}, battle=1)
    roster = await alice.export()
    assert roster["battles"] == 0
    assert [banner["name"] for banner in roster["banners"]] == ["Iron Oath", "Long Spears"]


async def test_a_later_report_keeps_its_losses_when_a_void_makes_the_roster_long(
    club, alice, bob, olive
):
    await start(club, armoury=10_000)
    await found(alice, "Spears of Voltoris", "Terryn", "Loyalist")
    await found(bob, "The Serpent Court", "Devine", "Traitor")
    for name in ("First", "Second", *(f"Spare {number}" for number in range(24))):
        await buy(alice, "Acastus Asterius", name)
    losses = {"Tick any": ["I had losses"], "Your units": ["First"]}
    await alice.run("postbattle", losses, opponent=bob, result="lost")
    await bob.run("postbattle")
    await alice.slash("postbattle", opponent=bob, result="draw")
    await (await alice.tap("Another game")).finish({"Your units": ["Second"]})
    await olive.run("organiser void", {"Ruling": "Void it", "Reason": "Practice"}, battle=1)
    assert [fallen["name"] for fallen in (await alice.export())["fallen"]] == ["Second"]


async def test_an_organiser_closes_a_side_with_defaults(war, alice, bob, olive):
    kill = {"Tick any": ["Lady Isolde"], "What did their": ["Scales"]}
    await alice.run("postbattle", kill, opponent=bob, result="won")
    await (await olive.tap("Close with defaults", war.card(1))).finish()
    assert [banner["name"] for banner in (await bob.export())["banners"]] == ["Fangs", "Coils"]


async def test_two_households_and_a_legion_fight_a_campaign(war, alice, bob, olive):
    carol = war.player("carol")
    legion = {
        "What do you": "Titan Legion",
        "Allegiance": "Traitor",
        "Which Legion": "Legio Mortis",
    }
    await carol.run("roster create", legion, name="Death's Heads")
    await buy(carol, "Reaver", "Dies Irae", REAVER)
    await buy(carol, "Warhound", "Carrion")
    await buy(bob, "Warhound", "Asp")
    assert (await bob.export())["titans"][0]["legion"] == "Legio Mortis"

    # Iron Oath fells a Reaver and is destroyed, but Lady Isolde escapes.
    await (await alice.slash("battle start", opponent=carol)).finish({"Points level": 1000})
    await (await carol.tap("Muster", war.card(1))).finish()
    war.load_dice(3)
    answers = {
        "Your units": ["Iron Oath"],
        "Tick any": ["Lady Isolde"],
        "What felled": "Devastating hit",
        "What did their": ["Dies Irae"],
        "Where does": "Reserve",
    }
    await alice.run("postbattle", answers, result="lost")
    answers = {"Salvage": 30, "Tick any": ["A Titan's crew"], "Did the crew": "Yes"}
    await carol.run("postbattle", answers | {"Crew XP: Dies Irae": 2})
    assert (
        "Seneschal, in reserve\n▱▱▱▱▱▱ 10/15 XP · Seasoned"
        in (await alice.slash("roster show")).text
    )

    # With her in reserve a High Scion leads, survives, and becomes the second Seneschal.
    await (await alice.slash("battle start", opponent=bob)).finish()
    assert "No Lance orders or Coordinated Strike" in war.read(war.card(2)).text
    await alice.run("postbattle", {"Seneschal's": "Sir Kay"}, result="won")
    await bob.run("postbattle", {"Your Banners": ["Coils"], "Which Knights": ["Coils: Knight 3"]})
    await bob.run("knights refill")

    await buy(alice, "Cerastus", "Second Oath")
    await (await alice.tap("Assign Lady Isolde")).finish({"Joins which": "Second Oath"})
    await olive.run("knights high-king", {"Who is": "Lady Isolde"}, player=alice)
    card = (await alice.slash("roster show", unit="Lady Isolde")).text
    assert (
        "High King of Second Oath" in card
        and "10/15 XP" in card
        and "+4 XP destroyed Dies Irae" in card
    )

    await buy(carol, "Warlord", "Dies Ultima", {"Who crews": "Crew of Dies Irae"})
    assert "Crew: 2 XP" in (await carol.slash("roster show", unit="Dies Ultima")).text
    await (await carol.tap("Repair")).finish({"Cost of repairs": 10, "Lasting": "Scorched"})
    await (await bob.slash("knights change-sides")).finish()
    assert "Allegiance: Traitor → Loyalist" in war.posts()[-1]

    assert [armoury(await player.export()) for player in (alice, bob, carol)] == [
        2500 - (165 + 165 + 170 + 300) + 33 + 2 * 100 - 170,
        2500 - (170 + 165 + 165 + 200) + 10 + 100 - 50,
        2000 - (300 + 200) + 30 + 100 - 440 - 10,
    ]
    await carol.run("postbattle", opponent=bob, result="lost")
    assert carol.steps <= 3
    await olive.run("organiser end")
    assert "Lady Isolde" in war.posts("final standings")[-1]
