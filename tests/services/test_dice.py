import hashlib
import hmac
import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.services.core.request import Actor, Request
from bot.services.dice import rolling
from bot.services.dice.fairness import SeededDice, choice_seal, seal
from bot.ui.drawing import draw
from rules.campaign.game import Person
from rules.engine.expression import roll
from rules.engine.notation import parse
from rules.engine.sheets import Target
from storage.database import Database

DOCS = (Path(__file__).parents[2] / "docs/dice.md").read_text("utf-8")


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
    seed = bytes(range(32))
    faces = SeededDice(seed, 1234567890).roll(8, 6)
    assert list(faces) == recipe(seed.hex(), 1234567890, 6, 8)
    assert all(part in DOCS for part in (seed.hex(), seal(seed), " ".join(map(str, faces))))
    assert choice_seal("00ff", 42, "Hold the line") in DOCS
    exploded = roll(parse("4d6!"), SeededDice(seed, 1234567890).roll)
    assert exploded.lines == ["[2] [3] [5] [6]", "Extra for each 6: [6] [1]", "→ 23"]
    assert "`2 3 5 6`, and the extra dice `6 1`, for a total of 23" in DOCS


def faces_in(text):
    return [int(face) for face in re.findall(r"\[(\d+)\]", text)]


def by_the_docs_program(text):
    """The faces that the program in docs/dice.md works out from a proof."""
    program = {}
    exec(re.search(r"```python\n(.*?)```", DOCS, re.DOTALL)[1], program)
    _, seed, interaction = proof(text)
    drawn = re.findall(r"Drawn as (\d+)D(\d+)", text)
    dice = [int(sides) for number, sides in drawn for _ in range(int(number))]
    return list(program["faces"](bytes.fromhex(seed), int(interaction), dice))


async def test_every_roll_in_the_docs_table_is_proved(club, alice):
    table = DOCS.partition("| Type | Gives |")[2].partition("\n\n")[0]
    examples = re.findall(r"`(.+?)`", table)
    assert {"6d6!", "2d6x10", "1w6", "2d6<=8", "2d6 8-", "2d6 under 8"} <= set(examples)
    for number, typed in enumerate([*examples, "2d6 6+ rrf", "3d3!+2d2! rr1"], 1):
        await club.wait(60)
        posted = (await alice.slash("roll dice", expression=typed)).text
        proved = (await alice.slash("roll verify", number=number)).text
        assert by_the_docs_program(proved) == faces_in(proved), typed
        assert faces_in(proved) == faces_in(posted) != [], typed
        assert str(parse(typed)) in proved
        assert all(result in proved for result in re.findall(r"→ (.+)", posted)), typed


async def test_exploding_dice_are_worked_out_from_the_seed_alone(club, alice):
    posted = (await alice.slash("roll dice", expression="60d2!")).text
    proved = (await alice.slash("roll verify", number=1)).text
    _, seed, interaction = proof(proved)
    faces, owed = [], 60
    for face in recipe(seed, interaction, 2, 500):
        if owed:
            faces.append(face)
            owed -= face != 2
    assert len(faces) > 60
    assert faces_in(proved) == faces
    assert f"→ {sum(faces)}\n" in posted


@pytest.mark.parametrize("fixture", ["format-1.db", "format-2.db"])
async def test_rolls_that_earlier_releases_stored_still_show_their_proof(tmp_path, fixture):
    path = Path(shutil.copy(Path(__file__).parents[1] / "fixtures" / fixture, tmp_path))
    with closing(sqlite3.connect(path)) as sql:
        query = (
            "SELECT rolls.server, channel, number, rolls.seed, throws "
            "FROM rolls JOIN campaigns ON campaigns.id = campaign WHERE NOT hidden"
        )
        stored = sql.execute(query).fetchall()
    assert stored
    db = await Database.open(path)
    try:
        for server, channel, number, seed, throws in stored:
            now = datetime(2026, 1, 2, tzinfo=UTC)
            actor = Actor(Person(1, "sam"), server, channel, channel, 1, now)
            sheet = await rolling.verify(Request(db, actor), Target("verify", subject=str(number)))
            shown = draw(sheet).text.replace("\\", "")
            assert seed.hex() in shown
            assert faces_in(shown) == [face for t in json.loads(throws) for face in t["faces"]]
    finally:
        await db.close()


async def test_a_pool_that_no_die_can_pass_is_no_pass(club, alice):
    await alice.slash("roll dice", expression="10d6 7+ 3rd squad")
    assert "3rd squad · 10D6 7+" in alice.text
    assert "→ 0 successes" in alice.text
    assert "passed" not in alice.text


@pytest.mark.parametrize("expression", ["400d2!", "500d1000! 1000+ rrf"])
async def test_the_largest_exploding_rolls_are_proved_whole(club, alice, expression):
    await alice.slash("roll dice", expression=expression)
    proved = await (await alice.slash("roll verify", number=1)).all_pages()
    assert len(faces_in(proved)) >= 500
    assert by_the_docs_program(proved) == faces_in(proved)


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
