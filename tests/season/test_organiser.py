"""An organiser's tools, and a whole season run with them."""

import io
import json
import random
import re

from pypdf import PdfReader

from rules.engine.sheets import do
from rules.games.registry import SYSTEMS
from rules.season import SHARED_ACTIONS
from tests.games.champions.sample import founded, join
from tests.support import monkey

POST_IT = {"Change anything": "Looks right"}
DAY = 24 * 3600


def pairings(club):
    lines = club.posts("Round ")[-1].splitlines()
    return [tuple(line.split(" v ")) for line in lines if " v " in line]


async def test_every_organiser_command_is_refused_to_a_player(league, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="won")
    posts, group = league.posts(), league.env.bot.tree.get_command("organiser")
    for command in group.commands:
        needed = {
            p.name: {"player": bob, "campaign": "1"}[p.name]
            for p in command.parameters
            if p.required
        }
        assert (
            "Only an organiser"
            in (await alice.slash(f"organiser {command.name}", **needed)).refusal
        )
    assert "Only an organiser" in (await alice.slash("organiser settings", copy_from="1")).refusal
    for action in SHARED_ACTIONS:
        if action.organiser:
            assert "Only an organiser" in (await alice.forge(do(action.name))).refusal
    assert league.posts() == posts


def test_no_organiser_action_of_any_system_is_silent():
    actions = [
        *SHARED_ACTIONS,
        *(action for system in SYSTEMS.values() for action in system.actions),
    ]
    assert [action.name for action in actions if action.organiser and not action.announce] == []
    assert all(system.action("adjust").organiser for system in SYSTEMS.values())


async def test_every_organiser_action_is_public_and_in_the_history_with_who_did_it(
    league, alice, bob, olive
):
    await alice.slash("postbattle", opponent=bob, result="won")
    for command, options, answers in [
        ("settings", {}, {"Change which": "Planned games", "Planned games": 5}),
        ("table", {"name": "Scenarios"}, {"Scenarios": "Loot\nInvade"}),
        ("adjust", {"player": alice, "unit": "u2"}, {"Battle Honours": 1, "Reason": "Missed"}),
        ("grant", {}, {"Grant what": "A commendation", "Reason": "Fully painted"}),
        ("void", {"battle": 1}, {"Ruling": "A draw", "Reason": "Time ran out"}),
        ("next-round", {}, POST_IT),
        ("retire", {"player": bob}, {}),
        ("add-organiser", {"player": alice}, {}),
        ("end", {}, {}),
    ]:
        await olive.run(f"organiser {command}", answers, **options)
        signature = re.search(r"olive( for alice)? · entry (\d+)$", league.posts()[-1])
        assert f"Entry {signature[2]} · olive" in (await bob.slash("campaign history")).text


async def test_manage_server_and_added_organisers_may_organise(league, alice, olive):
    assert (await league.player("admin", admin=True).slash("organiser settings")).screen.in_flow
    await olive.run("organiser add-organiser", player=alice)
    await alice.slash("organiser settings")
    draft = alice.message
    await (await olive.slash("undo")).tap("Undo")
    assert "Only an organiser" in (await alice.tap("Planned games", draft)).refusal


async def test_a_changed_table_rewrites_no_history(league, alice, bob, olive):
    league.load_dice(1, 1)
    await alice.run(
        "postbattle", {"Which of yours": ["Cackling Choir"]}, opponent=bob, result="lost"
    )
    await olive.run(
        "organiser table", {"Battle Damage": "1-5 Dented: De −2\n6 Fine"}, name="damage"
    )
    assert "Nasty Limp: Sp −1" in (await alice.slash("roster show", unit="Choir")).text
    assert "Dented" in (await alice.slash("roll table", name="damage")).text
    await olive.run("organiser table", {"Battle Damage": ""}, name="damage")
    assert "That is the built-in table." in league.posts()[-1]


async def test_settings_and_tables_are_copied_from_another_campaign(league, olive):
    await olive.run("organiser settings", {"Change which": "Planned games", "Planned games": 7})
    await olive.run("organiser table", {"Scenarios": "Loot"}, name="scenarios")
    league.channel = olive.channel = league.guild.create_text_channel("spring")
    await league.start("champions", "Spring League")
    source = (await olive.suggestions("organiser settings", "copy_from", "win"))["Winter League"]
    await olive.run("organiser settings", copy_from=source)
    assert "Planned games: 3 → 7\nScenarios: 1 row" in league.posts()[-1]
    assert "Scenarios: own table" in (await (await olive.slash("campaign show")).tap("Rules")).text


async def test_pairings_can_be_edited_before_they_are_posted(league, olive):
    await join(league.player("carol"), "Greenskins", "Gorp", ["Ax"])
    await olive.run("organiser settings", {"Change which": "Scenarios", "Scenarios": "rolled"})
    await olive.run("organiser table", {"Scenarios": "Loot\nInvade\nKill"}, name="scenarios")
    league.load_dice(2)
    answers = {"Change": "Swap two", "Swap": "Ironwatch", "With": "Greenskins", "Change|2": "Looks"}
    await olive.run("organiser next-round", answers)
    assert (
        "Invade\nThe Bloody Host v Greenskins\nBye: Ironwatch (counts as a win)"
        in league.posts()[-1]
    )
    assert "1 won" in (await league.player("bob").slash("roster show")).text


async def test_nudge_pings_only_those_who_owe(league, alice, bob, olive):
    await alice.run("postbattle", opponent=bob, result="lost")
    assert "Report Battle 1 v The Bloody Host" in (await olive.slash("campaign show")).text
    await olive.tap("Nudge")
    assert league.pinged()[-1] == [bob.id]
    assert (await (await bob.slash("help")).tap("Report")).screen.is_modal


async def test_one_reminder_goes_out_before_a_deadline_restarts_included(league, alice, bob, olive):
    await olive.run("organiser next-round", {"Change": "Deadline", "Days": 3, "Change|2": "Looks"})
    await league.wait(2 * DAY - 60)
    assert not league.posts("⏰")
    await league.wait(120)
    await league.restart()
    await league.wait(3600)
    assert len(league.posts("⏰")) == 1
    assert league.pinged()[-1] == [alice.id, bob.id]


async def test_an_undone_round_sends_no_reminder(league, olive):
    await olive.run("organiser next-round", {"Change": "Deadline", "Change|2": "Looks"})
    await (await olive.slash("undo")).tap("Undo")
    await league.wait(6.5 * DAY)
    assert not league.posts("⏰")


async def test_a_player_retires_and_starts_again(league, alice, bob, olive):
    await alice.run("postbattle", opponent=bob, result="lost")
    await (await (await alice.slash("roster show")).tap("Retire")).finish()
    await (await alice.tap("Start again")).finish(
        {"Company name": "New Blood", "Champion": "A", "Units": "B"}
    )
    assert (await alice.export())["games"] == 0
    assert (
        "The Bloody Host\n1 lost · 4 BH (tie-break)\nalice · retired"
        in (await alice.slash("campaign standings")).text
    )
    assert "retire the other one first" in (await (await alice.slash("undo")).tap("Undo")).refusal
    await (await olive.slash("organiser retire", player=alice)).tap("The Bloody Host")
    assert "has a newer roster" in olive.text


async def test_ending_frees_the_channel_and_can_be_reversed(league, alice, olive):
    assert (
        "is running here"
        in (await olive.slash("campaign create", name="B", system="champions")).refusal
    )
    await olive.run("organiser end")
    assert "has ended" in (await alice.slash("roster add")).refusal
    assert "The Bloody Host" in (await alice.slash("roster show")).text
    await olive.run("organiser end")
    await alice.run("roster add", {"Unit name": "Ghouls"})
    await olive.run("organiser end")

    old_card = league.post("Tap Join")
    await league.start("champions", "Spring League")
    assert "Winter League has ended" in (await league.player("carol").tap("Join", old_card)).refusal
    await (await olive.slash("organiser end", campaign="1")).tap("Confirm")
    assert "Another campaign is running" in olive.refusal


async def test_a_season_of_ten_players_and_six_rounds(club, olive):
    rng = random.Random(10)
    club.seed_dice(rng)
    await club.start("champions")
    await olive.run("organiser settings", {"Change which": "Planned games", "Planned games": 6})
    wronged = None
    players, met, byes, wins = {}, set(), [], dict.fromkeys("ABCDEFGHIJ", 0)

    async def enter(name):
        players[name] = club.player(f"player-{name.lower()}")
        await join(players[name], name, f"{name} Champion", ["Spears", "Bows"])

    async def report(name, enemy, result):
        await monkey.play(
            await players[name].slash("postbattle", opponent=players[enemy], result=result), rng, {}
        )
        assert "✓ Saved" in players[name].text

    for name in "ABCDEFGHI":
        await enter(name)
    for number in range(1, 7):
        if number == 2:
            await enter("J")
        if number == 4:
            await olive.run("organiser retire", player=players["H"])
        if number == 5:
            await olive.slash("organiser void", battle=5)
            await olive.fill({"Ruling": f"{wronged} won", "Reason": "Miscounted"})
            await monkey.play(olive, rng, {})
            assert "no longer +3 victory" in club.posts("Battle 5: ruling")[-1]
        await olive.run("organiser next-round", POST_IT)
        bye = re.search(r"Bye: (\w)", club.posts("Round ")[-1])
        byes += [bye[1]] if bye else []
        for pairing in pairings(club):
            winner, loser = sorted(pairing)
            assert (winner, loser) not in met
            assert number < 4 or "H" not in pairing
            met.add((winner, loser))
            if "I" in pairing and winner == "I":
                winner, loser = loser, winner
            await report(winner, loser, "won")
            battle = len(club.cards())
            if battle == 5:
                wronged = loser
            wins[loser if battle == 5 else winner] += 1
            if battle == 10:
                await players[loser].slash("postbattle", opponent=players[winner], result="won")
                await players[loser].tap("Dispute battle 10")
                assert "Rule on disputed battle 10" in (await olive.slash("campaign show")).text
                await olive.run(
                    "organiser void", {"Ruling": "Keep", "Reason": "Witnessed"}, battle=10
                )
                await monkey.play(await players[loser].slash("postbattle"), rng, {})
            elif loser != "I":  # I never reports.
                await report(loser, winner, "lost")
        await club.wait(7 * DAY)

    assert len(byes) == len(set(byes)) == 4
    await olive.slash("campaign standings")
    assert club.file(olive.message, ".png").startswith(b"\x89PNG")
    await olive.tap("Share")
    assert club.file(club.post("Standings"), ".png") == club.file(olive.message, ".png")
    table = await olive.all_pages()
    for name, won in wins.items():
        shown = re.search(rf"\d+\. {name}\n(?:(\d+) won)?", table)[1]
        assert int(shown or 0) == won + byes.count(name)
    assert (await players["I"].export())["games"] == 0

    await olive.run("organiser end")
    await olive.slash("campaign export")
    exported = json.loads(club.file(olive.message, ".json"))
    assert (len(exported["campaign"]["rounds"]), len(exported["battles"])) == (6, len(met))
    pages = PdfReader(io.BytesIO(club.file(olive.message, ".pdf"))).pages
    assert "10 armies" in pages[0].extract_text()
    assert "Miscounted" in json.dumps(exported["journal"])


async def test_an_earlier_campaign_of_a_channel_can_be_exported_and_reopened(league, alice, olive):
    await olive.run("organiser end")
    await league.start("champions", "Spring League")
    assert "Winter League" in (await alice.slash("campaign export", campaign="winter")).text
    await olive.run("organiser end")
    await olive.run("organiser end", campaign="winter")
    assert "The Bloody Host" in (await alice.slash("roster show")).text


async def test_a_pairing_played_late_keeps_its_round_and_scenario(league, alice, bob, olive):
    await olive.run("organiser table", {"Scenarios": "Loot\nKill"}, name="scenarios")
    for _ in range(2):
        await olive.run("organiser next-round", POST_IT)
    for round_ in ("Round 1", "Round 2"):
        await (await alice.slash("postbattle", opponent=bob, result="lost")).tap(round_)
        await alice.finish()
    titles = [league.read(card).text.splitlines()[0] for card in league.cards().values()]
    assert titles == ["Battle 1 · Loot", "Battle 2 · Kill"]


async def test_a_campaign_in_a_forum_post_gets_its_reminder_there(club, olive):
    club.channel = olive.channel = await club.forum_post()
    await founded(club)
    await olive.run("organiser next-round", {"Change": "Deadline", "Change|2": "Looks"})
    await club.wait(6.5 * DAY)
    assert club.posts("⏰")


async def test_an_added_organiser_needs_the_right_to_a_channel_and_can_be_stood_down(
    league, alice, olive
):
    await olive.run("organiser add-organiser", player=alice)
    alice.channel = league.guild.create_text_channel("announcements")
    assert (
        "needs Manage Channels" in (await alice.slash("organiser move", campaign="Winter")).refusal
    )
    await olive.run("organiser add-organiser", player=alice)
    assert "Only an organiser" in (await alice.slash("organiser move", campaign="Winter")).refusal
    assert "only organiser" in (await olive.slash("organiser add-organiser", player=olive)).refusal


async def test_the_largest_campaign_fits_every_screen_and_pings_everyone(club, olive):
    rng = random.Random(200)
    await club.start("champions", monkey.awkward_name(rng))
    players = [club.player(f"player-{n}") for n in range(200)]
    for player in players:
        await join(player, monkey.awkward_name(rng), "Champion", ["Spears"])
    late = await club.player("late").slash("roster create", name="One too many")
    assert "has its 200 rosters" in (await late.fill({"Champion": "A", "Units": "B"})).text

    await olive.run("organiser next-round", POST_IT)
    assert sorted(user for call in club.pinged() for user in call) == [p.id for p in players]
    assert max(map(len, club.pinged())) <= 100
    await (await olive.slash("campaign show")).tap("Nudge")
    assert sum(map(len, club.pinged())) == 400
    await olive.run("organiser grant", {"Grant what": "A commendation", "Reason": "Turned up"})
    await players[0].slash("postbattle")
    assert len((await players[0].tap("Another opponent")).screen.labels) == 199 + 2
    assert (await (await olive.slash("campaign standings")).all_pages()).count("no games") == 200
    await olive.run("organiser end")
    assert "".join(club.posts("final standings")).count("no games") == 200
