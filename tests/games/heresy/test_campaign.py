"""Bitter Conquest, played through the real bot."""

import pytest

from tests.games.heresy.sample import adjust, founded, join, under_way

RAVENS = "Praetor Nykona, 150\nMor Deythan, 180\nDark Furies, 200"
EATERS = "Centurion Gharn, 100\nRampagers, 220\nRed Butchers, 275"
CHALLENGE = ["Slain in a Challenge"]


@pytest.fixture
async def war(club):
    await founded(club)
    return club


async def reports(club, *sides, backwards):
    """Each side is a player's name, their opponent's, the result, their answers and their dice."""
    for name, enemy, result, answers, dice in sides[:: -1 if backwards else 1]:
        club.load_dice(*dice)
        player = await club.player(name).slash(
            "postbattle", opponent=club.player(enemy), result=result
        )
        if "Another game" in player.screen.labels:
            await player.tap("Another game")
        assert "✓ Saved" in (await player.finish(answers)).text
        assert not club.env.dice.loaded


async def two_chapters(club, *, backwards):
    await founded(club)
    alice, bob, carol, dave = map(club.player, ("alice", "bob", "carol", "dave"))
    olive = club.organiser
    await join(carol, "Raven's Shadow", "Loyalist", "Raven Guard", RAVENS)
    await join(dave, "The Red Hand", "Traitor", "World Eaters", EATERS)
    await bob.run(
        "heresy requisition", {"Which?": "Beseech", "Which kind": "Melee", "Skills": "Rapid"}
    )

    # Doubles. The Loyalists are 6 CP behind, and lose both Praetors to a roll of 7.
    await (await alice.slash("battle start", opponent=bob)).finish({"Agendas": "Hold the gate"})
    await (await alice.tap("Add ally", club.card(1))).finish({"Who joins": "Raven"})
    await (await bob.tap("Add ally", club.card(1))).finish()
    for player in (bob, carol, dave):
        await (await player.tap("Muster", club.card(1))).finish()
    await alice.tap("Give a re-roll", club.card(1))
    await alice.tap("Spend one", club.card(1))
    card = club.read(club.card(1)).text
    assert card.count("Underdog") == 1 and "Underdog: 2 re-rolls left" in card
    taken = {"Which were destroyed": ["Praetor"], "How did": CHALLENGE}
    agenda = {"Anything else": ["Achieved"], "XP for": {"Breacher": 3}}
    kills = {"Which destroyed": ["Justaerin"], "Wiped out": ["Praetor Aldric", "Praetor Nykona"]}
    await reports(
        club,
        ("alice", "bob", "lost", taken | agenda | {"Who holds": "Black Tide"}, [4, 6, 1]),
        ("bob", "alice", "won", kills | {"Marked": ["Justaerin", "Reaver"]}, [2]),
        ("carol", "dave", "lost", taken | {"Who holds": "Red Hand"}, [4, 6, 2]),
        ("dave", "carol", "won", {"Your Victory Points": 5}, [1]),
        backwards=backwards,
    )
    await dave.run("heresy gift", {"How many": "2"})
    assert (
        "Captives held\nPraetor Aldric, of Aldric's Wall" in (await bob.slash("roster show")).text
    )

    await alice.slash("roster show", unit="Praetor")
    await (await alice.tap("Liberate")).finish()
    assert "There is no draw" in club.read(club.card(2)).text
    await reports(
        club,
        ("alice", "bob", "won", {"Which Fruits": "Mark every"}, []),
        ("bob", "alice", "lost", {}, []),
        backwards=backwards,
    )

    await (await olive.slash("heresy chapter")).finish({"A name": "Ashes"}, until="Confirm")
    assert "Praetor Nykona (Raven's Shadow)\n💀 Never liberated" in olive.text
    await olive.tap("Confirm")
    await carol.slash("roster show")
    await (await carol.tap("Decide")).finish({"Which chassis": "Contemptor", "Points": 175})
    await alice.run("heresy requisition", {"Which?": "Repair"})
    await reports(
        club,
        (
            "carol",
            "dave",
            "draw",
            {"Which units": ["Nykona", "Furies"], "Which were destroyed": ["Nykona"]},
            [5, 5, 1],
        ),
        ("dave", "carol", "draw", {}, []),
        backwards=backwards,
    )
    rosters = [await player.export() for player in (alice, bob, carol, dave)]
    return [roster | {"player": 0, "player_text": ""} for roster in rosters]


def xp(roster):
    return [unit["xp"] for unit in roster["units"]]


async def test_four_players_finish_two_chapters_in_either_order_of_reporting(club):
    alice, bob, carol, dave = rosters = await two_chapters(club, backwards=False)
    assert [xp(roster) for roster in rosters] == [
        [1, 4, 7, 4, 4, 4],
        [2, 4, 2, 5, 2],
        [2, 1, 2],
        [2, 2, 2],
    ]
    # Alice's Liberation also cast down an idol: 0 CP against 6.
    assert [roster["rp"] for roster in (alice, bob, carol, dave)] == [6, 7, 5, 7]
    aldric, nykona = alice["units"][0], carol["units"][0]
    assert (aldric["characters"][0]["state"], aldric["characters"][0]["scars"]) == ("ready", [])
    assert (nykona["type"], nykona["points"]) == ("Dreadnought", 175)
    assert [scar["name"] for scar in nykona["characters"][0]["scars"]] == ["Damaged Servos"]
    assert await two_chapters(club.another_server(), backwards=True) == rosters


async def test_a_plain_lost_battle_takes_at_most_3_steps(war, alice, bob):
    await alice.run("postbattle", {"Marked": ["Predator"]}, opponent=bob, result="lost")
    assert alice.steps <= 3
    assert xp(await alice.export()) == [1, 1, 1, 1, 3, 1]


async def test_a_slain_characters_modifiers_are_one_pick_with_scars_counted(war, alice, bob):
    for scar in ("Crippled Leg", "Fractured Skull"):
        await adjust(war, "alice", "Praetor", "Add an", {"Kind": "Battle Scar", "Name": scar})
    await alice.slash("postbattle", opponent=bob, result="lost")
    await alice.fill({"Which were destroyed": ["Praetor"]})
    (question,) = alice.screen.questions
    assert (len(question.options), question.widgets[0]["max_values"]) == (6, 6)
    assert "+1 for 2 scars is already counted" in alice.text
    war.load_dice(6, 1)
    await alice.finish({"How did": [*CHALLENGE, "Instant Death"]})
    assert "1 +3 = 4, Shaken" in (await alice.tap("Details", war.card(1))).text


async def test_rp_spent_outside_its_window_is_refused_with_the_rule(war, alice, bob):
    await alice.run("postbattle", opponent=bob, result="lost")
    await (await alice.slash("heresy requisition")).tap("Increase Supply Limit")
    assert "RP are spent at the start of a Chapter" in alice.text
    await (await alice.tap("My last battle is played")).finish()
    await alice.run("heresy requisition", {"Which?": "Increase Supply Limit"})
    assert (await alice.export())["supply_limit"] == 1_100


async def test_a_gift_across_allegiances_is_refused_with_the_rule(war, alice, bob):
    await alice.run("postbattle", opponent=bob, result="lost")
    assert "Gift RP" not in alice.screen.labels
    assert "only within an Allegiance" in (await alice.slash("heresy gift")).refusal
    await join(war.player("carol"), "Raven's Shadow", "Loyalist", "Raven Guard", RAVENS)
    assert "Gift RP" in (await alice.slash("roster show")).screen.labels


async def test_fielding_a_captive_is_refused_with_the_rule(war, alice, bob):
    await adjust(war, "alice", "Praetor", "Shaken", {"State": "captured", "Held by": "Black"})
    for command, more in (("battle start", {}), ("postbattle", {"result": "lost"})):
        await alice.slash(command, opponent=bob, **more)
        await alice.fill({"Which units": ["Praetor", "Rhino"]})
        assert "Praetor Aldric is captured and can't be fielded until a Liberation" in alice.text


async def test_the_captives_roll_on_the_card_is_the_one_that_the_report_uses(war, alice, bob):
    await adjust(war, "alice", "Praetor", "Shaken", {"State": "captured", "Held by": "Black"})
    await alice.run("heresy liberate")
    war.load_dice(2, 6)
    await alice.tap("Captive's fate", war.card(1))
    await alice.finish({"What became": "Freed, then slain", "How did": CHALLENGE})
    assert "Victory goes to Aldric's Wall" in war.posts()[-1]
    await alice.run("postbattle", result="won")
    assert "Shaken" in (await alice.slash("roster show", unit="Praetor")).text


async def test_agendas_stay_secret_until_the_report(war, alice, bob, olive):
    await (await alice.slash("battle start", opponent=bob)).finish({"Agendas": "Burn the archive"})
    assert "Burn the archive" in alice.text
    await olive.slash("campaign export")
    await bob.tap("Muster", war.card(1))
    seen = [*war.posts(), war.file(olive.message, ".json").decode(), str(bob.screen.components)]
    assert war.posts("🔒 Agendas") and not any("archive" in text for text in seen)
    await alice.run("postbattle", result="lost")
    assert alice.steps <= 3 and war.posts("🔓 Agendas\nBurn the archive")


async def test_battle_start_waits_for_an_owed_honour_whose_dice_are_final(war, alice, bob):
    await adjust(war, "alice", "Predator", "XP", {"Honours owed": "1"})
    assert (
        "rolled before the next battle" in (await alice.slash("battle start", opponent=bob)).refusal
    )
    war.load_dice(2, 3)
    await (await alice.tap("Roll honours")).finish({"Roll which": "Battle Trait"}, until="Confirm")
    await alice.tap("Cancel")
    await alice.slash("heresy honours")
    assert "Battle Trait: Elite Crew" in alice.text
    await alice.tap("Confirm")
    assert (await alice.slash("battle start", opponent=bob)).screen.is_modal


async def test_a_long_registry_also_loses_in_3_steps(war, bob):
    carol, squads = war.player("carol"), "\n".join(f"Squad {n}, 30" for n in range(30))
    await join(carol, "The Many", "Loyalist", "Solar Auxilia", squads)
    await carol.run(
        "postbattle", {"Which units": ["Squad 1", "Squad 2"]}, opponent=bob, result="lost"
    )
    await carol.slash("postbattle", opponent=bob, result="lost")
    await carol.tap("Another game")
    carol.steps = 0
    await carol.finish({"Marked": ["Squad 2"]})
    assert carol.steps <= 3
    assert xp(await carol.export())[:4] == [0, 2, 4, 0]


async def fate_rolled(war, alice):
    await adjust(war, "alice", "Praetor", "Shaken", {"State": "captured", "Held by": "Black"})
    await alice.run("heresy liberate")
    war.load_dice(5, 1)
    await alice.tap("Captive's fate", war.card(1))
    await alice.finish({"What became": "Freed, then slain", "How did": CHALLENGE})


async def test_striking_out_a_liberation_gives_the_captive_no_second_roll(war, alice):
    await fate_rolled(war, alice)
    await (await alice.tap("Didn't happen", war.card(1))).finish()
    await alice.run("heresy liberate")
    await alice.tap("Captive's fate", war.card(2))
    await alice.finish({"What became": "Freed, then slain", "How did": CHALLENGE})
    assert "Casualty roll 5 +1 = 6" in war.posts()[-1] and len(war.posts("next seal")) == 1


@pytest.mark.parametrize(
    ("answers", "flag"),
    [
        ({"What became": "Freed, and survived"}, "A Casualty roll was made, and is set aside"),
        ({"How did": ["Tank Shock"]}, "changed after the roll was seen"),
    ],
)
async def test_a_captives_fate_changed_after_its_roll_is_marked(war, alice, answers, flag):
    await fate_rolled(war, alice)
    await alice.run("postbattle", answers | {"Which Fruits": "Mark every"}, result="won")
    assert flag in (await alice.tap("Details", war.card(1))).text


async def test_a_typical_win_takes_22_taps_and_9_screens_and_its_card_tells_the_news(
    war, alice, bob
):
    await adjust(war, "alice", "Contemptor", "XP", {"XP": "8"})
    answers = {
        "Which were destroyed": ["Rhino", "Tactical"],
        "Which destroyed": ["Contemptor", "Predator"],
        "Wiped out by Contemptor": ["Justaerin"],
        "Wiped out by Predator": ["Land Raider"],
        "Marked": ["Contemptor"],
    }
    war.load_dice(2, 4, 5, 1)
    alice.start_counting()
    await alice.run("postbattle", answers, opponent=bob, result="won")
    assert (alice.taps, len(alice.screens)) == (22, 9)
    card = war.read(war.card(1)).text
    for line in (
        "Wall · +7 XP · 6 RP",
        "Tactical Squad: Devastating Blow",
        "Dreadnought is Blooded",
    ):
        assert line in card


async def test_an_agenda_conscripts_a_kill_and_a_guests_cp_take_no_continue(war, alice):
    await alice.slash("postbattle", opponent=war.player("sam"), result="won")
    await alice.tap("Play as a guest")
    alice.start_counting()
    await alice.fill(
        {"Which destroyed": ["Predator"], "Anything else": ["An Agenda", "Conscripts"]}
    )
    for label in ("Breacher", "Breacher", "Rhino", "Next"):
        await alice.tap(label)
    await alice.fill({"Points by": "300", "Conscripts": "Rapier, 40", "Fielded CP": "3"})
    assert "Continue" not in alice.screen.labels
    war.load_dice(5)
    await alice.finish()
    assert (alice.taps, len(alice.screens)) == (15, 6)
    assert xp(await alice.export()) == [1, 1, 3, 1, 2, 2]


async def test_a_missions_honour_is_asked_for_with_the_kills_and_takes_no_continue(war, alice, bob):
    await alice.slash("postbattle", opponent=bob, result="lost")
    await alice.fill({"Which destroyed": ["Predator"], "Anything else": ["The mission gave"]})
    await (await alice.tap("Battle Honours")).tap("Next")
    await alice.fill({"Other points": "300", "A Battle Honour for": ["Rhino"]})
    await alice.finish({"Roll which": "Decide later"})
    units = (await alice.export())["units"]
    assert [unit["honours_owed"] for unit in units] == [0, 0, 0, 0, 0, 1]
    assert units[4]["destroyed"] == 300


async def test_a_sixth_question_about_kills_is_a_menu_and_takes_no_continue(war, alice):
    await alice.slash("postbattle", opponent=war.player("sam"), result="won")
    await alice.tap("Play as a guest")
    await alice.fill(
        {"Which destroyed": ["Predator", "Rhino"], "Anything else": ["An Agenda", "Conscripts"]}
    )
    await (await alice.tap("Breacher")).tap("Next")
    await alice.fill({"Points by Predator": "300", "Conscripts": "Rapier, 40", "Fielded CP": "3"})
    assert "Continue" not in alice.screen.labels
    war.load_dice(5)
    await alice.finish({"Higher ranks finished by Rhino": "2"})
    assert xp(await alice.export()) == [1, 1, 2, 1, 2, 3]


async def test_a_lone_character_is_asked_about_once(war, alice, bob):
    await adjust(war, "alice", "Tactical", "Type and", {"Characters to add": "Ajax"})
    await alice.slash("postbattle", opponent=bob, result="lost")
    (slain,) = (q for q in alice.screen.questions if "slain?" in q.label)
    assert [option["label"] for option in slain.options] == ["Ajax (Tactical Squad)"]


async def test_an_opponent_can_read_a_registrys_scars(club, alice, bob):
    await under_way(club)
    assert "Scar: " in (await alice.slash("roster show", player=bob)).text


async def test_manage_server_is_offered_the_chapter_button(war, bob):
    for player, offered in ((war.player("ada", admin=True), True), (bob, False)):
        assert ("Next Chapter" in (await player.slash("campaign show")).screen.labels) == offered


async def test_a_captive_leaves_the_captors_roster_when_the_report_is_undone(war, alice, bob):
    war.load_dice(4, 6, 1)
    taken = {"Which were destroyed": ["Praetor"], "How did": CHALLENGE}
    await alice.run("postbattle", taken, opponent=bob, result="lost")
    assert "Captives held" in (await bob.slash("roster show")).text
    await (await alice.slash("undo")).tap("Undo")
    assert "Captives held" not in (await bob.slash("roster show")).text


async def test_an_open_battle_loses_a_unit_that_an_amended_report_has_captured(war, alice, bob):
    await alice.run("postbattle", opponent=bob, result="lost")
    await bob.run("postbattle", {"Which Fruits": "The mission"})
    await (await alice.slash("battle start", opponent=bob)).finish(
        {"Which units": ["Praetor", "Rhino"]}
    )
    war.load_dice(4, 6, 1)
    await alice.tap("Amend", war.card(1))
    await alice.finish({"Which were destroyed": ["Praetor"], "How did": CHALLENGE})
    assert "1 unit · 35/1,000 pts" in war.read(war.card(2)).text
    assert "Captives held" in (await bob.slash("roster show")).text
