import hashlib
import hmac
import json
import re
from pathlib import Path

from bot.services.dice.fairness import SeededDice, choice_seal, seal


def recipe(seed_hex, interaction, sides, dice):
    """docs/dice.md, written out again from its words alone."""
    faces, counter = [], 0
    while len(faces) < dice:
        mac = hmac.new(bytes.fromhex(seed_hex), f"{interaction}:{counter}".encode(), hashlib.sha256)
        counter += 1
        number = int(mac.hexdigest()[:8], 16)
        if number < 4294967296 // sides * sides:
            faces.append(number % sides + 1)
    return faces


def proof(text):
    return [re.search(rf"{name}\n(\w+)", text)[1] for name in ("Seal", "Seed", "Interaction")]


async def test_the_documented_recipe_reproduces_a_roll_sealed_beforehand(league, alice):
    await alice.slash("roll dice", expression="12d20", reason="Luck")
    assert not alice.message.is_ephemeral
    shown = [int(face) for face in re.findall(r"\[(\d+)\]", alice.text)]
    sealed, seed, interaction = proof((await alice.slash("roll verify", number=1)).text)
    assert recipe(seed, interaction, 20, 12) == shown
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest()[:32] == sealed
    assert f"/{league.post(sealed).id})" in alice.screen.markdown


def test_the_test_vector_in_the_docs_holds():
    docs, seed = (Path(__file__).parents[2] / "docs/dice.md").read_text("utf-8"), bytes(range(32))
    faces = SeededDice(seed, 1234567890).roll(8, 6)
    assert list(faces) == recipe(seed.hex(), 1234567890, 6, 8)
    assert all(part in docs for part in (seed.hex(), seal(seed), " ".join(map(str, faces))))
    assert choice_seal("00ff", 42, "Hold the line") in docs


def test_values_that_would_favour_low_faces_are_rejected():
    sides = 2**31 + 1
    seeded = SeededDice(bytes(32), 1)
    assert list(seeded.roll(20, sides)) == recipe("00" * 32, 1, sides, 20)
    assert seeded.counter > 20


async def test_each_roll_carries_the_seal_of_the_next(club, alice):
    await alice.slash("roll dice", expression="d6")
    first = alice.message
    await alice.slash("roll dice", expression="d6")
    assert "came before its seal" in (await alice.slash("roll verify", number=1)).text
    sealed = proof((await alice.slash("roll verify", number=2)).text)[0]
    assert sealed in club.read(first).text
    assert f"/{first.id})" in alice.screen.markdown


async def test_the_most_dice_are_all_shown(club, alice):
    await alice.slash("roll dice", expression="500d1000")
    assert len(re.findall(r"\[\d+\]", "".join(club.posts()))) == 500


async def test_stats_count_a_players_faces(club, alice, bob):
    club.load_dice(6, 6, 1)
    await alice.slash("roll dice", expression="3d6")
    await bob.slash("roll stats", player=alice)
    assert "Average 4.33, expected 3.50" in bob.text
    assert "[6] × 2" in bob.text


async def test_any_table_of_the_campaign_can_be_rolled(league, alice):
    league.load_dice(5)
    assert "Battle Damage" in await alice.suggestions("roll table", "name")
    assert "[5] → Concussion" in (await alice.slash("roll table", name="damage")).text


async def everything_visible(club, player):
    """All that someone other than a secret's owner can get to see."""
    seen = club.posts()
    for command in ("campaign history", "campaign show", "help"):
        seen.append(await (await player.slash(command)).all_pages())
    for command in ("roster show", "roster history", "roll stats"):
        seen.append((await player.slash(command, player=club.player("alice"))).text)
    seen.append((await player.slash("roll verify", number=1)).text)
    await player.slash("campaign export")
    return "\n".join([*seen, json.dumps(json.loads(club.file(player.message, ".json")))])


async def test_a_secret_mission_is_nowhere_until_its_reveal(league, alice, bob, olive):
    league.load_dice(6, 1)
    assert "Tactical Genius" in (await alice.slash("roll secret-mission")).text
    assert alice.message.is_ephemeral
    await alice.slash("battle start", opponent=bob)
    assert "Tactical Genius" in (await alice.slash("roll secret-mission")).text
    await (await alice.slash("postbattle", result="lost")).finish(
        {"Did you": "No"}, until="Confirm"
    )
    seen = await everything_visible(league, olive)
    assert "Tactical" not in seen
    assert "[6]" not in seen
    assert '"seed"' not in seen

    await alice.tap("Confirm")
    assert "Tactical Genius" in league.posts("🔓")[-1]
    assert proof((await bob.slash("roll verify", number=1)).text)[0] in league.posts("🔒")[0]


async def test_an_organiser_cannot_see_a_secret_before_everyone_does(league, alice, bob, olive):
    league.load_dice(6)
    await alice.slash("roll secret-mission")
    await alice.slash("battle start", opponent=bob)
    assert "That is secret" in (await olive.forge("1:do:1:1:1:0:secret-mission:")).refusal
    await (await olive.slash("postbattle", result="lost", player=alice)).tap("Reveal and report")
    assert "Tactical Genius" in league.posts("olive is reporting for alice")[-1]


async def test_voiding_a_battle_is_no_way_to_a_new_mission(league, alice, bob):
    league.load_dice(6, 1)
    await alice.slash("battle start", opponent=bob)
    await alice.tap("Secret Mission")
    await (await alice.tap("Didn't happen", league.card(1))).finish()
    assert "Tactical Genius" in (await alice.slash("roll secret-mission")).text


async def test_a_mission_is_never_rolled_after_the_game(league, alice, bob):
    await bob.slash("postbattle", opponent=alice, result="lost")
    assert "Battle 1 is over" in (await alice.forge("1:do:1:0:1:0:secret-mission:")).refusal
    assert "your next battle" in (await alice.slash("roll secret-mission")).text
    await alice.run("postbattle", {"Victory": "Cackling", "A Secret Mission": "No mission"})


async def test_a_decoy_battle_is_no_way_to_a_new_mission(league, alice, bob):
    league.load_dice(6, 1)
    await alice.slash("roll secret-mission")
    await (await alice.slash("battle start")).tap("A guest")
    await bob.slash("battle start", opponent=alice)
    assert "Tactical Genius" in (await alice.tap("Secret Mission", league.card(2))).text
    await (await alice.tap("Didn't happen", league.card(1))).finish()
    assert "Tactical Genius" in (await alice.tap("Secret Mission", league.card(2))).text
    assert "Sealed for Battle 2" in alice.text


async def test_a_report_that_is_refused_reveals_nothing(league, alice, bob, olive):
    league.load_dice(6)
    await (await alice.slash("postbattle", result="lost")).tap("A guest")
    await bob.slash("battle start", opponent=alice)
    await alice.slash("roll secret-mission")
    await olive.slash("postbattle", opponent=bob, result="lost", player=alice)
    assert "Battle 1" in (await olive.tap("Reveal and report")).text
    assert not league.posts("Tactical Genius")
