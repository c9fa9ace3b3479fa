"""Champions, played through the real bot."""

import json

from tests.games.champions.sample import EXAMPLE_1, EXAMPLE_2, first_game, join


def honours(roster):
    return [unit["honours"] for unit in roster["units"]]


async def test_example_1_takes_21_taps_on_7_screens_and_its_card_tells_the_news(league, alice, bob):
    league.load_dice(1, 3, 2, 2, 4, 3, 6)
    await alice.slash("roll secret-mission")
    league.play_a_game()
    alice.start_counting()
    await alice.run("postbattle", EXAMPLE_1, opponent=bob, result="won")
    assert (alice.taps, len(alice.screens)) == (21, 7)
    assert honours(await alice.export()) == [7, 4, 4, 0]
    card = league.read(league.card(1))
    assert "The Bloody Host · +15 BH\n🎯 Remove the Head: completed" in card.text
    assert "scratch" not in card.text and card.phone_lines <= 20


async def test_a_plain_lost_battle_takes_at_most_three_steps_and_folds_its_survivors(
    league, alice, bob
):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(until="Confirm")
    assert "+1 survived\nThe Bloody Cardinal, Cackling Choir, Macabre" in alice.text
    assert (await alice.tap("Confirm")).steps <= 3


async def test_a_guests_units_are_routed_a_tap_each(league, alice):
    await alice.slash("postbattle", opponent=league.player("visitor"), result="lost")
    await alice.tap("Play as a guest")
    await alice.finish({"Were a guest's": ["Yes"], "Who Routed": {"Cackling Choir": 2}})
    assert honours(await alice.export()) == [1, 5, 1, 1]


async def test_the_second_form_starts_from_the_first_report(league, alice, bob):
    await alice.run(
        "postbattle", EXAMPLE_1 | {"A Secret Mission": "Remove"}, opponent=bob, result="won"
    )
    assert [bob.id] in league.pinged()
    await bob.tap("Report my side", league.card(1))
    ticked = [o["label"] for o in bob.screen.questions[0].options if o.get("default")]
    assert ticked == ["Thane Orla", "Shieldbreakers", "Sharpshooters"]


async def test_each_owner_decides_their_losses_and_the_card_shows_the_difference(
    league, alice, bob
):
    await alice.run(
        "postbattle", {"Enemy: Brock": "Routed by Cackling"}, opponent=bob, result="draw"
    )
    await bob.run("postbattle", {"Which of yours": []})
    assert honours(await bob.export()) == [1, 1, 1, 1]
    card = league.read(league.card(1)).text
    assert "Brock Riders: Routed, says The Bloody Host. Not so, says Ironwatch." in card


async def test_who_reports_first_makes_no_difference(league, alice, bob):
    other = league.another_server()
    await other.start("champions")
    for club, order in ((league, ("alice", "bob")), (other, ("bob", "alice"))):
        if club is other:
            for name in ("alice", "bob"):
                held = await league.player(name).export()
                names = [unit["name"] for unit in held["units"]]
                await join(other.player(name), held["name"], names[0], names[1:])
        for name in order:
            won, enemy = name == "alice", "bob" if name == "alice" else "alice"
            routed = {"Which of yours": ["Thane Orla", "Shieldbreakers", "Sharpshooters"]}
            answers = EXAMPLE_1 | {"A Secret Mission": "Remove"} if won else EXAMPLE_2 | routed
            answers.pop("Did you roll it", None)  # Nobody has a sealed mission here.
            club.load_dice(*[1, 2, 3, 4, 5, 6][: 6 if won else 4])
            result = "won" if won else "lost"
            await club.player(name).run(
                "postbattle", answers, opponent=club.player(enemy), result=result
            )
    for name in ("alice", "bob"):
        assert (await league.player(name).export())["units"] == (await other.player(name).export())[
            "units"
        ]


async def test_battle_start_links_to_an_owed_upgrade(league, alice, bob):
    answers = {"Victory": "The Bloody Cardinal", "1 upgrade": "Decide later"}
    await alice.run("postbattle", answers, opponent=bob, result="won")
    await alice.slash("battle start", opponent=bob)
    assert alice.refusal == "1 upgrade to roll, so settle that before the next battle."
    await (await alice.tap("Upgrade")).finish({"1 upgrade": "1 Order"})
    assert len((await alice.export())["orders"]) == 1
    assert "The Bloody Host" in (await bob.slash("champions orders")).text


async def test_four_players_finish_a_three_game_campaign(league, alice, bob, olive):
    carol, dave = league.player("carol"), league.player("dave")
    await join(carol, "Greenskins", "Gorp", ["Ax", "Trolls", "Gore Riders"])
    await join(dave, "Void Host", "The Bloody Cardinal", ["Choir", "Choir", "Bishop"])
    await olive.run("organiser table", {"Scenarios": "Invade\nLoot\nDominate"}, name="scenarios")

    await olive.run("organiser next-round", {"Change": "Looks right"})
    assert (
        "Scenario: Invade\nThe Bloody Host v Ironwatch\nGreenskins v Void Host"
        in league.posts()[-1]
    )
    await first_game(league)
    assert (honours(await alice.export()), honours(await bob.export())) == (
        [7, 4, 4, 0],
        [2, 0, 0, 3],
    )
    assert "Att +1" in (await alice.slash("roster show")).text
    assert "Damage: Nasty Limp" in alice.text
    await carol.run("postbattle", opponent=dave, result="draw")
    await dave.run("postbattle")

    # The rematch of example 2 is a free game: Ironwatch has its three bonuses.
    await bob.slash("battle start", opponent=alice)
    assert "3 Underdog bonuses" in bob.text
    await bob.tap("Spend one", league.card(3))
    assert "2 of 3 left" in league.read(league.card(3)).text
    await (await bob.tap("Didn't happen", league.card(3))).finish()

    players = {"The Bloody Host": alice, "Ironwatch": bob, "Greenskins": carol, "Void Host": dave}
    for scenario in ("Loot", "Dominate"):
        await olive.run("organiser next-round", {"Change": "Looks right"})
        lines = league.posts(f"Scenario: {scenario}")[-1].splitlines()
        for pairing in (line.split(" v ") for line in lines if " v " in line):
            first, second = sorted(pairing, key=[*players].index)
            for name, enemy, result in ((first, second, "won"), (second, first, "lost")):
                player = players[name]
                roster = await player.export()
                answers = {"Victory": roster["units"][1]["name"]} if result == "won" else {}
                answers |= {"1 upgrade": "1 skill"} if honours(roster)[0] % 3 == 2 else {}
                await player.run("postbattle", answers, opponent=players[enemy], result=result)
    assert "Damage" not in (await alice.slash("roster show")).text
    assert "3 won" in alice.text

    assert "All 3 planned rounds" in (await olive.slash("organiser next-round")).refusal
    await olive.run("organiser end")
    final = league.posts("final standings")[-1]
    assert final.index("1. The Bloody Host\n3 won") < final.index("2. Ironwatch\n2 won, 1 lost")
    assert "3. Greenskins\n1 drawn, 2 lost" in final or "3. Void Host\n1 drawn, 2 lost" in final
    await olive.slash("campaign export")
    assert len(json.loads(league.file(olive.message, ".json"))["battles"]) == 7


async def test_a_rout_that_the_enemy_reported_must_be_credited_by_its_player(league, alice, bob):
    await alice.run("postbattle", {"Which of yours": ["The Bloody"]}, opponent=bob, result="draw")
    champion = (await bob.slash("postbattle")).screen.questions[1]
    assert not any(option.get("default") for option in champion.options)


async def test_a_skill_taken_away_is_replaced_with_a_new_die(league, alice, olive):
    league.load_dice(1, 2, 3)
    more = {"Battle Honours": 6, "Reason": "x"}
    await olive.run("organiser adjust", more, player=alice, unit="Choir")
    await alice.run("champions upgrade")
    fewer = {"Change its skills": "Yes", "Wild Charge": 0, "Reason": "x"}
    await olive.run("organiser adjust", fewer, player=alice, unit="Choir")
    await alice.run("champions upgrade")
    assert [s["name"] for s in (await alice.export())["units"][1]["skills"]] == ["Attacks", "Nerve"]


async def test_tonights_mission_is_not_sealed_to_a_battle_left_open_last_week(league, alice, bob):
    await bob.slash("battle start", opponent=alice)
    await league.wait(7 * 24 * 3600)
    league.load_dice(6)
    await alice.slash("roll secret-mission")
    await (await alice.slash("postbattle", result="draw")).tap("Battle 1")
    assert "Did you roll it for" in alice.text
    await alice.finish({"Did you roll it": "No"})
    assert not league.posts("Tactical Genius")


async def test_a_guests_mistyped_battle_honours_can_be_given_again(league, alice):
    await first_game(league)
    await alice.slash("battle start", opponent=league.player("sam"))
    await (await alice.tap("Play as a guest")).finish({"Battle Honours: sam": "210"})
    assert "65 of 65 left" in league.read(league.card(2)).text
    await (await alice.tap("Change their BH")).finish({"Battle Honours: sam": "21"})
    assert "2 of 2 left" in league.read(league.card(2)).text


async def test_a_stated_figure_gives_way_to_the_opponents_late_report(league, alice, bob):
    await bob.slash("postbattle", opponent=league.player("sam"), result="lost")
    await bob.tap("Play as a guest")
    await (await alice.slash("battle start", opponent=bob)).finish({"Battle Honours": "12"})
    assert "4 of 4 left" in league.read(league.card(2)).text
    await bob.run("postbattle")  # Four survivors: 4 BH.
    assert "1 of 1 left" in league.read(league.card(2)).text
    await (await alice.tap("Muster", league.card(2))).finish()
    assert "You have 1 Underdog bonus." in alice.text
