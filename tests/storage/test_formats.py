"""What a released Warclerk stored opens whole. `tools/make_fixture.py` writes these databases."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import pytest

from bot.services.core import armies
from bot.services.core.request import Actor, Asking, Field, Request
from bot.services.routes import ROUTES
from bot.services.saving.outbox import OutboxMessage
from bot.services.views import exports
from bot.ui import ids
from bot.ui.drawing import draw
from rules.campaign.game import Person
from rules.campaign.kinds import kind_of
from rules.engine.sheets import Target, do
from rules.games.registry import SYSTEMS
from storage.database import Database

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSIONS = sorted(int(path.stem.partition("-")[2]) for path in FIXTURES.glob("format-*.db"))


@pytest.fixture(params=VERSIONS)
async def stored(request, tmp_path):
    path = Path(shutil.copy(FIXTURES / f"format-{request.param}.db", tmp_path))
    db = await Database.open(path)
    with closing(sqlite3.connect(path)) as sql:
        yield db, sql
    await db.close()


def keeps(now, then):
    """Later releases may add fields, but not drop or change what was stored."""
    if isinstance(then, dict):
        return all(key in now and keeps(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(keeps, now, then))
    return now == then


def test_every_document_and_journal_copy_loads_with_nothing_lost(stored):
    _, sql = stored
    systems = set()
    sql.create_function("unpacked", 1, lambda packed: packed and zlib.decompress(packed).decode())
    bodies = {"documents": "body", "journal_documents": "coalesce(body, unpacked(packed))"}
    for table, text in bodies.items():
        rows = f"SELECT system, key, format, {text} FROM {table} JOIN campaigns ON id = campaign"
        for key, name, version, body in sql.execute(f"{rows} WHERE {text} IS NOT NULL"):
            system = SYSTEMS[key]
            model = kind_of(name).model(system)
            loaded = model.load(version, body).model_dump(mode="json")
            assert version < model.format() or keeps(loaded, json.loads(body)), (key, name)
            systems.add(key)
    assert systems >= {"champions", "crusade", "heresy", "knights", "titans"}


def follower(db, sql, campaign):
    interactions = count(1)
    where = "SELECT server, channel, channel FROM campaigns WHERE id = ?"
    place = sql.execute(where, (campaign,)).fetchone()

    def request(player, fields=()):
        person, now = Person(player, "player"), datetime(2026, 1, 2, tzinfo=UTC)
        return Request(db, Actor(person, *place, next(interactions), now), fields=fields)

    async def follow(player, target, fields=()):
        return await ROUTES[target.verb](request(player, fields), target)

    follow.request = request
    return follow


@pytest.mark.parametrize("campaign", range(1, 6))
async def test_each_campaign_can_be_read_and_played_on(stored, campaign):
    db, sql = stored
    follow = follower(db, sql, campaign)
    owners = f"SELECT owner FROM documents WHERE campaign = {campaign} AND owner > 0 ORDER BY key"
    alice, bob, *_ = (owner for (owner,) in sql.execute(owners).fetchall())
    roster = await follow(alice, Target("roster"))
    assert roster.title == "Renamed"
    pages = [Target(verb) for verb in ("campaign", "chronicle", "history")]
    pages += [Target("card", battle=1), Target("card", battle=2)]
    for target in [*pages, *(block.entry.target for block in roster.blocks if block.entry)]:
        assert draw(await follow(alice, target)).text
    everything = json.loads((await exports.campaign(follow.request(alice), "")).files[0].data)
    assert everything["battles"][0]["seats"][0]["reported"]

    (draft,) = sql.execute(
        "SELECT id FROM drafts WHERE user = ? AND slot LIKE '%rename'", (bob,)
    ).fetchone()
    preview = await follow(bob, Target("flow", "show", f"{draft}.."))
    await follow(bob, preview.controls[0].target)
    assert (await follow(bob, Target("roster"))).title == "Drafted"

    renamed = max(e["entry"] for e in everything["journal"] if e["action"] == "rename")
    await follow(alice, Target("undo", "confirm", str(renamed)))
    assert (await follow(alice, Target("roster"))).title not in ("Renamed", "Undone")


@pytest.mark.parametrize("stored", [2, 3], indirect=True)
async def test_a_pack_a_correction_and_a_photo_are_as_they_were_stored(stored):
    db, sql = stored
    follow = follower(db, sql, 7)
    (alice,) = sql.execute(
        "SELECT owner FROM documents WHERE campaign = 7 AND key = 'roster/1'"
    ).fetchone()
    front = draw(await follow(alice, Target("campaign"))).text
    assert all(told in front for told in ("Ash has fallen", "Defenders: 8", "Invaders: 5"))
    card = await follow(alice, Target("roster", subject="Kasrkin"))
    assert card.photo and "They held the ford" in draw(card).text
    assert "+3 for being Marked" in draw(card).text
    assert sql.execute("SELECT count(*) FROM journal_versions WHERE campaign = 7").fetchone()[0]


@pytest.mark.parametrize("stored", [3], indirect=True)
async def test_orders_a_challenge_and_further_armies_are_as_they_were_stored(stored):
    db, sql = stored
    follow = follower(db, sql, 8)
    query = "SELECT owner FROM documents WHERE campaign = 8 AND key LIKE 'roster/%' ORDER BY key"
    alice, _, _, dave, olive, second = (owner for (owner,) in sql.execute(query))
    assert second == alice
    with pytest.raises(armies.SeveralArmies) as which:
        await follow(alice, Target("roster"))
    question = await armies.question(follow.request(alice), which.value)
    assert any("The Reserve" in button.label for button in question.controls)
    assert "The Horde (non-player)" in draw(await follow(olive, Target("roster"))).text
    assert "challenge" in draw(await follow(dave, Target("help"))).text.partition("Playing")[0]
    asking = await follow(olive, do("reveal-orders"))
    await follow(olive, asking.step("answer", ""), [Field(0, ["0"])])
    told = json.loads((await exports.campaign(follow.request(olive), "")).files[0].data)
    orders = [line for line in told["journal"][-1]["lines"] if "Sealed as" in line["text"]]
    assert len(orders) == 3 and '"A2"' in orders[1]["text"]


@pytest.mark.parametrize("stored", [3], indirect=True)
async def test_a_debt_is_as_it_was_stored(stored):
    db, sql = stored
    (alice,) = sql.execute(
        "SELECT owner FROM documents WHERE campaign = 9 AND key = 'roster/1'"
    ).fetchone()
    roster = await follower(db, sql, 9)(alice, Target("roster"))
    assert "2,200 pts · 1 RP in debt" in draw(roster).text


def test_a_post_that_was_still_owed_can_be_drawn(stored):
    (body,) = stored[1].execute("SELECT body FROM posts").fetchone()
    assert "Its card is still owed" in draw(OutboxMessage.model_validate_json(body).sheet).text


def test_the_buttons_of_old_messages_still_lead_where_they_did():
    assert ids.parse("3:do:7:2:5:1:mark:u1/a:b") == (Target("do", "mark", "u1/a:b", 2, 5, 7), 1)
    released = (
        "do flow dismiss undo start report amend close repost card roster share view history "
        "chronicle entry campaign standings export print verify stats help"
    )
    assert set(released.split()) <= set(ROUTES)


async def to_the_end(follow, player, reply):
    """Keep every answer as it comes, until the flow is saved or is found to change nothing."""
    while isinstance(reply, Asking) or "✓ Saved" not in reply.lines:
        if "Nothing is different" in draw(reply.sheet if isinstance(reply, Asking) else reply).text:
            return
        if isinstance(reply, Asking):
            everything = [Field(at, []) for at in range(len(reply.form.questions))]
            assert None not in reply.filled.values(), str(reply.form.intro)
            reply = await follow(player, reply.step("next", ""), everything)
        else:
            reply = await follow(player, reply.controls[0].target)


@pytest.mark.parametrize("campaign", range(1, 6))
async def test_an_old_battle_can_be_voided_and_restored_with_what_came_after_kept(stored, campaign):
    db, sql = stored
    follow = follower(db, sql, campaign)
    header = f"SELECT body FROM documents WHERE campaign = {campaign} AND key = 'campaign'"
    (organiser, *_) = json.loads(sql.execute(header).fetchone()[0])["organisers"]

    async def rule(ruling):
        asking = await follow(organiser, do("void", battle=1))
        position = [option.id for option in asking.form.questions[0].options].index(ruling)
        fields = [Field(0, [str(position)]), Field(1, ["Checked"])]
        await to_the_end(
            follow, organiser, await follow(organiser, asking.step("answer", ""), fields)
        )

    before = rosters_of(sql, campaign)
    await rule("void")
    assert rosters_of(sql, campaign) != before and rosters_of(sql, campaign)[0].name == "Renamed"
    await rule("0")
    assert list(map(summed_up, rosters_of(sql, campaign))) == list(map(summed_up, before))


def rosters_of(sql, campaign):
    query = "SELECT system, format, body FROM documents JOIN campaigns ON id = campaign"
    query += f" WHERE id = {campaign} AND key LIKE 'roster/%'"
    return [SYSTEMS[key].roster.load(*stored) for key, *stored in sql.execute(query)]


def summed_up(roster):
    """An Armoury's statement is kept in the journal now, and format 1's fallen have no ids."""
    left_out = {"statement": True, "fallen": {"__all__": {"unit"}}}
    return roster.model_dump(exclude=left_out), getattr(roster, "armoury", 0)


async def test_format_2s_late_reports_keep_their_holders_and_its_round_goes_on(tmp_path):
    """Made with 0.2.0, in which North took the Mill by a late Confirm, and the Keep in a game
    between team-mates. Round 1 paired A with C, whose report is unconfirmed, and D with B."""
    path = Path(shutil.copy(FIXTURES / "late-reports-format-2.db", tmp_path))
    db = await Database.open(path)
    with closing(sqlite3.connect(path)) as sql:
        follow = follower(db, sql, 1)
        owners = "SELECT owner FROM documents WHERE owner > 0 ORDER BY key"
        a, b, _, _ = (owner for (owner,) in sql.execute(owners).fetchall())

    async def standing():
        told = json.loads((await exports.campaign(follow.request(a), "")).files[0].data)
        held = {place["name"]: place["holder"] for place in told["places"] if place["holder"]}
        return held, [(row["name"], row["score"]) for row in told["standings"]]

    assert await standing() == ({"Mill": "North", "Keep": "North"}, [("North", 8), ("South", 3)])
    assert "Play" not in draw(await follow(a, Target("help"))).text.partition("Playing")[0]
    assert "Play D" in draw(await follow(b, Target("help"))).text
    the_rounds_old_button = Target("report")
    assert "B v D" in draw(await follow(b, the_rounds_old_button)).text
    (order,) = await db.reader.execute_fetchall(
        "SELECT json_extract(body, '$.order') FROM documents WHERE key = 'stakes/4'"
    )
    assert order[0], "the unconfirmed result has its turn ahead of any later one"
    await to_the_end(follow, a, await follow(a, the_rounds_old_button))
    held, _ = await standing()
    assert held == {"Mill": "North", "Ford": "South", "Keep": "North"}
    await db.close()


@pytest.mark.parametrize("stored", [2], indirect=True)
async def test_an_alliance_from_format_2_can_be_renamed(stored):
    db, sql = stored
    follow = follower(db, sql, 7)
    header = "SELECT body FROM documents WHERE campaign = 7 AND key = 'campaign'"
    (organiser, *_) = json.loads(sql.execute(header).fetchone()[0])["organisers"]

    form = await follow(organiser, do("alliances"))
    is_a_rename = await follow(organiser, form.step("answer", ""), [Field(0, ["Invaders, Home"])])
    preview = await follow(organiser, is_a_rename.step("answer", ""), [Field(0, ["0"])])
    await to_the_end(follow, organiser, preview)

    told = (await exports.campaign(follow.request(organiser), "")).files[0].data.decode()
    scores = [(row["name"], row["score"]) for row in json.loads(told)["standings"]]
    assert scores == [("Home", 8), ("Invaders", 5)]
    assert "Defenders" not in told.replace("Defenders → Home", "")


@pytest.mark.parametrize("campaign", range(1, 6))
async def test_an_old_report_can_be_amended_and_is_the_same_with_the_same_answers(stored, campaign):
    db, sql = stored
    follow = follower(db, sql, campaign)
    header = f"SELECT body FROM documents WHERE campaign = {campaign} AND key = 'campaign'"
    (organiser, *_) = json.loads(sql.execute(header).fetchone()[0])["organisers"]
    before = rosters_of(sql, campaign)
    for roster in (1, 2):
        amending = await follow(organiser, Target("amend", roster=roster, battle=1))
        await to_the_end(follow, organiser, amending)
    assert [*map(summed_up, rosters_of(sql, campaign))] == [*map(summed_up, before)]
