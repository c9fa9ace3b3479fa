"""A win with six units destroyed, eight kills, two Agendas, a scar and a promotion."""

import pytest

from tests.games.crusade.sample import GUARD, ORKS, founded, join

REFERENCE = {
    "Which were destroyed": ["Holt", "Hounds", "Walkers", "Hellhound", "Sentinels", "Chimera"],
    "Marked": "Old Thunder",
    "Anything else": ["Hold", "Slay"],
    "Kills": {"Old Thunder": 3, "Kasrkin": 2, "Mortar": 2, "Varro": 1},
    "XP from Hold": {"Iron Hounds": 2, "Ash Walkers": 1},
    "XP from Slay": {"Old Thunder": 2},
}
FACES = (2, 3, 4, 5, 6, 1, 1, 3)
REPLY = {
    "Which were destroyed": ["Boss", "Da Ladz", "Nobz", "Deff", "Battlewagon", "Trukk"],
    "Marked": "Boss",
    "Kills": {"Boss": 3, "Nobz": 3},
    "Anything else": ["Slay"],
    "XP from Slay": {"Boss": 1},
}
REPLY_FACES = (2, 3, 4, 5, 6, 1, 3, 6)
ROLL_ON = "Roll, with scars and traits"
TRAITS = "Keen\nSwift\nTough\nGrim\nWary\nBold"


async def with_tables(club, agendas):
    await founded(club)
    rows = "\n".join(["Hold", "Slay", *(f"Raid {n}" for n in range(agendas - 2))])
    await club.organiser.run("organiser table", {"Agendas": rows}, name="agendas")
    await club.organiser.run("organiser table", {"Traits": TRAITS}, name="traits")


async def fill_in(player, roll=ROLL_ON):
    await player.fill(answers := dict(REFERENCE))
    await player.answer_on_message(0, answers["Kills"])
    await player.tap("Next")
    for at, agenda in enumerate(["XP from Hold", "XP from Slay"]):
        await player.answer_on_message(at, answers[agenda])
    await (await player.tap(roll)).finish()


async def both_report(club, winner, loser, roll=ROLL_ON):
    club.load_dice(*FACES)
    await fill_in(await winner.slash("postbattle", opponent=loser, result="won"), roll)
    club.load_dice(*REPLY_FACES)
    await (await loser.tap("Report my side", club.post("waiting"))).finish(REPLY)
    assert "✓ Saved" in loser.text and not club.env.dice.loaded


@pytest.mark.parametrize(("roll", "taps", "screens"), [(ROLL_ON, 33, 5), ("Roll", 35, 7)])
async def test_it_takes_33_taps_and_four_messages(club, alice, bob, roll, taps, screens):
    await with_tables(club, 6)
    before = club.sent()
    alice.start_counting()
    await both_report(club, alice, bob, roll)
    assert (alice.taps, len(alice.screens)) == (taps, screens)
    assert club.sent() - before <= 4
    card = club.read(club.card(1))
    assert card.phone_lines <= 30
    assert (
        "Varro's 9th · +19 XP · 6 RP\n🩹 Chimera: Crippling Damage\n"
        "⭐ Old Thunder is Blooded\n🎖️ Old Thunder: Tough"
    ) in card.text
    units = (await alice.export())["units"]
    assert [unit["xp"] for unit in units] == [1, 1, 3, 2, 1, 7, 1, 1, 1, 1]
    assert [unit["kills"] for unit in units] == [1, 0, 0, 0, 2, 3, 0, 0, 2, 0]


@pytest.mark.parametrize(("agendas", "taps"), [(6, 28), (11, 30)])
async def test_it_is_quicker_from_the_rounds_post(club, alice, olive, agendas, taps):
    await with_tables(club, agendas)
    await olive.run("organiser next-round")
    club.load_dice(*FACES)
    alice.start_counting()
    await (await alice.tap("Report", club.post("Round 1"))).tap("I won")
    await fill_in(alice)
    assert "✓ Saved" in alice.text
    assert (alice.taps, len(alice.screens)) == (taps, 6)


async def test_six_of_them_post_24_messages(club, alice, bob):
    await with_tables(club, 6)
    pairs = [(alice, bob), *((club.player(f"a{n}"), club.player(f"b{n}")) for n in range(5))]
    for winner, loser in pairs[1:]:
        await join(winner, GUARD)
        await join(loser, ORKS)
    before = club.sent()
    for winner, loser in pairs:
        await both_report(club, winner, loser)
    assert club.sent() - before <= 24
