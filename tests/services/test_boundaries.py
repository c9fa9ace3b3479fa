"""Bad input, forged controls, and the wall between servers."""

import random

import discord
import pytest

from bot.services.routes import ROUTES
from rules.engine.sheets import Target, do
from rules.games.champions import CHAMPIONS
from rules.season import SHARED_ACTIONS
from tests.support import monkey


@pytest.mark.parametrize(
    ("command", "options", "sentence"),
    [
        (
            "roster show",
            {"unit": "Dragon"},
            "No unit here matches “Dragon”, so pick one from the list.",
        ),
        (
            "roll dice",
            {"expression": "9999d9999"},
            "Roll 1 to 500 dice, with 2 to 1,000 sides each.",
        ),
        ("postbattle", {"opponent": "alice", "result": "won"}, "You can't fight yourself"),
        ("roster create", {"name": "Again"}, "You already have The Bloody Host"),
        ("roster show", {"player": "sam"}, "sam has no Company here"),
        ("roll table", {"name": "scenarios"}, "Scenarios is empty"),
        ("campaign create", {"name": "Mine", "system": "champions"}, "needs Manage Channels"),
        ("champions underdog", {}, "You are not in a battle"),
    ],
)
async def test_bad_input_gets_one_private_sentence_and_changes_nothing(
    league, alice, command, options, sentence
):
    before, posts = await alice.export(), league.posts()
    people = {
        key: league.player(value) for key, value in options.items() if key in ("opponent", "player")
    }
    assert sentence in (await alice.slash(command, **options | people)).refusal
    assert (await alice.export(), league.posts()) == (before, posts)


async def test_outside_the_channel_look_ups_work_and_changes_link_to_it(league, alice):
    sam = league.player("sam")
    alice.channel = sam.channel = league.guild.create_text_channel("general")
    assert "The Bloody Host" in (await alice.slash("roster show")).text
    assert league.channel.mention in (await alice.tap("Add a unit")).refusal
    assert league.channel.mention in (await alice.slash("postbattle")).refusal
    assert league.channel.mention in (await sam.slash("campaign show")).refusal
    assert (
        league.channel.mention in (await sam.forge(Target("roster", roster=1, campaign=1))).refusal
    )


async def test_a_server_with_no_campaign_is_told_how_to_start_one(club, alice):
    assert "/campaign create" in (await alice.slash("postbattle")).refusal
    assert "/campaign create" in (await alice.slash("help")).text


async def test_a_thread_counts_as_its_channel(league, alice, bob):
    alice.channel = await league.thread()
    await alice.run("postbattle", opponent=bob, result="lost")
    assert league.posts("Ironwatch beat", alice.channel)
    await bob.run("postbattle", {"Victory": "Shieldbreakers"})


async def test_where_the_bot_may_not_post_it_says_so_and_keeps_the_draft(league, alice, bob):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(until="Confirm")
    preview = alice.message
    league.deny_bot(discord.Permissions(send_messages=True))
    assert "give me Send Messages" in (await alice.tap("Confirm")).refusal
    assert "give me Send Messages" in (await alice.slash("help")).text
    league.deny_bot(discord.Permissions.none())
    assert "✓ Saved" in (await alice.tap("Confirm", preview)).text


async def test_one_server_sees_nothing_of_another(league, alice, bob):
    await alice.run(
        "postbattle", {"Which of yours": ["Cackling Choir"]}, opponent=bob, result="lost"
    )
    rivals = league.another_server()
    spy = rivals.player("alice", admin=True, user=league.user(alice))
    assert await spy.suggestions("roster show", "unit") == {}
    assert await spy.suggestions("organiser move", "campaign") == {}
    for verb in ROUTES:
        await spy.forge(
            Target(verb, "add" if verb == "do" else "", "1", roster=1, battle=1, campaign=1)
        )
        assert not any(
            name in spy.text for name in ("Winter", "Bloody", "Choir", "Ironwatch", "Seed")
        )
    assert "no roll 1" in (await spy.slash("roll verify", number=1)).refusal
    assert not rivals.posts()


async def test_a_player_cannot_change_anothers_roster_with_a_forged_control(league, alice, bob):
    await alice.slash("battle start", opponent=bob)
    before, posts = await alice.export(), league.posts()
    for action in (*CHAMPIONS.actions, *SHARED_ACTIONS):
        assert (
            "Only an organiser"
            in (await bob.forge(do(action.name, "u2", roster=1, battle=1))).refusal
        )
    for verb in ("report", "start", "amend", "close"):
        assert (
            "Only an organiser"
            in (await bob.forge(Target(verb, "won", roster=1, battle=1))).refusal
        )
    assert "Add a unit" not in (await bob.slash("roster show", player=alice)).screen.labels
    assert (await alice.export(), league.posts()) == (before, posts)


async def test_a_bystander_cannot_touch_a_battle(league, alice, bob):
    carol = league.player("carol")
    await monkey.play(await carol.slash("roster create", name="C"), random.Random(1), {})
    await alice.slash("postbattle", opponent=bob, result="won")
    for control in ("Report my side", "Dispute", "Didn't happen", "Add guest", "Mission and story"):
        assert "You are not in Battle 1" in (await carol.tap(control, league.card(1))).refusal


async def test_garbled_controls_are_answered_without_an_error(league, alice, bob, olive):
    rng = random.Random(7)
    await alice.slash("battle start", opponent=bob)
    names = [action.name for action in (*CHAMPIONS.actions, *SHARED_ACTIONS)]
    names += ["answer", "next", "confirm", "roll", "faces", "back", "won", "orders", ""]
    subjects = ["", "1", "u2", "9" * 30, "1.x.0=9", "guest ", "another 2", "²", "-1"]
    for _ in range(300):
        ids = ":".join(str(rng.choice([0, 0, 1, 2, 99])) for _ in range(4))
        verb = rng.choice([*ROUTES, "do", "do"])
        custom_id = f"1:{verb}:{ids}:{rng.choice(names)}:{rng.choice(subjects)}"
        assert (await rng.choice([alice, olive]).forge(custom_id)).result.acknowledged
    assert "no longer works" in (await alice.forge("xp:12")).refusal


async def test_a_forged_answer_is_refused(league, alice):
    await alice.slash("roster remove")
    menu = alice.screen.questions[0].widgets[0]["custom_id"].rpartition(".")[0]
    for argument in ("0=99", "7=0", "0="):
        assert "not on offer" in (await alice.forge(f"{menu}.{argument}")).refusal


async def test_sixty_commands_a_minute_is_the_limit(club, alice):
    for _ in range(61):
        result = await alice.member.slash(club.channel, "help")
    assert "too many commands" in result.response.content
    await club.wait(60)
    assert "Warclerk" in (await alice.slash("help")).text


async def test_a_fault_gets_an_apology_with_a_reference_that_is_in_the_log(
    league, alice, monkeypatch
):
    monkeypatch.setattr("rules.games.champions.views.sheets._progress", lambda *_: 1 / 0)
    sentence = (await alice.member.slash(league.channel, "roster show")).response.content
    logged = league.errors.records.pop()
    assert sentence.rstrip(".").split()[-1] in logged
    assert "ZeroDivisionError" in logged
    assert "ZeroDivisionError" not in sentence


async def test_the_command_tree_fits_discords_limits(club):
    def letters(node):
        own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(letters, [*node.get("options", []), *node.get("choices", [])]))

    def check(node):
        assert 1 < len(node["description"]) <= 100, node["name"]
        assert len(node.get("options", [])) <= 25
        for child in node.get("options", []):
            check(child)

    tree = club.env.bot.tree
    for command in tree.get_commands():
        check(command.to_dict(tree))
        assert letters(command.to_dict(tree)) <= 8000


async def test_what_is_done_in_a_private_thread_is_posted_in_the_channel(league, alice):
    alice.channel = await league.thread(private_with=alice)
    await alice.run("roster add", {"Unit name": "Ghouls"})
    await alice.slash("roll dice", expression="d6")
    assert league.posts("Ghouls") and league.posts("next seal")
    assert not league.posts(channel=alice.channel)
