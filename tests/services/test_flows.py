"""Drafts, dice and undo, with Champions as the game."""

from rules.engine.sheets import Target

ROUTED = {"Which of yours": ["Slithering Bishop"]}


async def to_the_dice(alice, bob, answers=ROUTED, result="lost"):
    await alice.slash("postbattle", opponent=bob, result=result)
    return await alice.finish(answers, until="Roll")


async def damage(alice):
    return [unit["damage"]["name"] for unit in (await alice.export())["units"] if unit["damage"]]


async def test_a_double_confirm_applies_once(league, alice, bob):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(until="Confirm")
    confirm = alice.screen.onward[0]["custom_id"]
    await alice.tap("Confirm")
    assert "finished or closed" in (await alice.forge(confirm)).refusal
    assert (await alice.export())["games"] == 1


async def test_a_redelivered_interaction_applies_once(league, alice):
    await alice.slash("roll dice", expression="d6")
    await league.redeliver()
    assert "no roll 2" in (await alice.slash("roll verify", number=2)).refusal


async def test_back_cancel_and_undo_bring_the_same_faces_back(league, alice, bob):
    league.load_dice(1, 2, 3, 4)
    await (await to_the_dice(alice, bob)).tap("Roll")
    await alice.tap("Back")
    assert "Nasty Limp" in (await alice.finish(until="Confirm")).text
    await alice.tap("Cancel")
    await alice.run("postbattle", ROUTED)
    await (await alice.slash("undo")).tap("Undo")
    assert await damage(alice) == []
    await alice.run("postbattle")
    assert await damage(alice) == ["Nasty Limp"]
    assert len(league.posts("🎲")) == 1


async def test_the_next_battle_rolls_new_dice(league, alice, bob):
    league.load_dice(1, 2)
    await alice.run("postbattle", ROUTED, opponent=bob, result="lost")
    await league.wait(13 * 3600)
    await alice.run("postbattle", ROUTED, opponent=bob, result="lost")
    assert await damage(alice) == ["Damaged Armour"]


async def test_deciding_later_is_no_way_to_roll_again_or_change_table(league, alice, bob):
    league.load_dice(3, 6)
    answers = {"Victory": "The Bloody Cardinal", "1 upgrade": "1 Order"}
    await (await to_the_dice(alice, bob, answers, "won")).tap("Roll")
    await alice.tap("Cancel")
    await alice.run("postbattle", {"Victory": "The Bloody Cardinal"})
    assert [order["name"] for order in (await alice.export())["orders"]] == ["Stoic Defence"]


async def test_an_answer_changed_after_its_dice_is_marked_in_public(league, alice, bob):
    await (await to_the_dice(alice, bob)).tap("Roll")
    await alice.tap("Cancel")
    await alice.run("postbattle", {"Which of yours": []})
    assert (
        "Changed after the dice were seen: Which of yours were Routed?"
        in league.read(league.card(1)).text
    )


async def test_dice_rolled_at_the_table_are_typed_together_and_labelled(league, alice, bob):
    await to_the_dice(alice, bob, {"Which of yours": ["Cackling Choir", "Slithering Bishop"]})
    for typed, problem in (("3", "type exactly 2"), ("3 7", "A D6 can't show 7")):
        await (await alice.tap("I rolled at the table")).fill({"Faces": typed})
        assert problem in alice.text
    await (await alice.tap("I rolled at the table")).finish({"Faces": "3, 1"})
    assert "rolled at the table" in league.read(league.card(1)).text
    assert "Rolled at the table" in (await bob.tap("Details", league.card(1))).text
    await (await alice.slash("undo")).tap("Undo")
    await alice.run("postbattle")
    assert await damage(alice) == ["Broken Weapons", "Nasty Limp"]
    assert not league.posts("🎲")


async def test_an_organiser_can_switch_table_dice_off(league, alice, bob, olive):
    await olive.run("organiser settings", {"Change which": "Dice rolled", "Dice rolled": "Off"})
    await to_the_dice(alice, bob)
    assert "I rolled at the table" not in alice.screen.labels
    await alice.forge(alice.screen.onward[0]["custom_id"].replace(":roll:", ":table:"))
    assert not alice.screen.is_modal


async def test_a_stale_control_redraws(league, alice, bob):
    await to_the_dice(alice, bob)
    roll = alice.screen.onward[0]["custom_id"]
    await alice.tap("Back")
    assert "moved on" in (await alice.forge(roll)).text
    assert not league.posts("🎲")


async def test_confirm_shows_the_new_preview_if_the_outcome_changed(league, alice, bob, olive):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(until="Confirm")
    answers = {"Battle Damage": "Nasty Limp", "Reason": "Missed one"}
    await olive.run("organiser adjust", answers, player=alice, unit="Cackling Choir")
    assert "Something changed" in (await alice.tap("Confirm")).text
    assert "Recovers from Nasty Limp" in alice.text
    assert "✓ Saved" in (await alice.tap("Confirm")).text


async def test_a_refused_answer_keeps_what_was_typed(league):
    carol = league.player("carol")
    await carol.slash("roster create", name="Horde")
    await carol.fill({"Champion": "Gorp", "Units": "\n".join("ABCDEFGHI")})
    assert "1 to 8 units" in carol.text
    await (await carol.tap("Continue")).finish({"Units": "A"})
    assert [unit["name"] for unit in (await carol.export())["units"]] == ["Gorp", "A"]


async def test_undo_goes_back_newest_first_and_names_a_change_in_its_way(league, alice, olive):
    before = await alice.export()
    await alice.run("roster add", {"Unit name": "Ghouls"})
    await alice.run("roster edit", {"Name": "Wraiths"}, unit="ghouls")
    await olive.run(
        "organiser adjust", {"Battle Honours": 2, "Reason": "x"}, player=alice, unit="Wraiths"
    )
    assert "Entry 6 (Adjustment, by olive for alice)" in (await alice.slash("undo")).refusal
    for player in (olive, alice, alice):
        await (await player.slash("undo")).tap("Undo")
    assert await alice.export() == before | {"ids_made": 5}
    assert "no change here to undo" in (await alice.slash("undo")).refusal
    assert (await (await alice.slash("roster history")).all_pages()).count("· undone") == 3


async def test_one_players_undo_leaves_the_others_report(league, alice, bob):
    await alice.run("postbattle", opponent=bob, result="draw")
    await bob.run("postbattle")
    await (await alice.slash("undo")).tap("Undo")
    assert [(await player.export())["games"] for player in (alice, bob)] == [0, 1]


async def test_a_units_history_has_only_its_own_lines(league, alice, bob):
    league.load_dice(1)
    await alice.run("postbattle", ROUTED, opponent=bob, result="lost")
    await alice.slash("roster history", unit="Slithering Bishop")
    assert "Nasty Limp" in alice.text
    assert "survived" not in alice.text


async def test_a_units_card_explains_only_the_experience_that_still_stands(
    league, alice, bob, olive
):
    await alice.run("postbattle", opponent=bob, result="lost")
    await olive.run(
        "organiser grant", {"Grant what": "Battle Honours", "Battle Honours": 1, "Reason": "x"}
    )
    await alice.slash("roster show", unit="Cardinal")
    assert "+1 BH · Granted\n\n+1 BH · Battle 1 v Ironwatch\n+1 survived" in alice.text
    assert (await bob.slash("roster show", unit="Orla")).text.count("BH · ") == 2
    await (await olive.slash("undo")).tap("Undo")
    assert "Granted" not in (await alice.slash("roster show", unit="Cardinal")).text


async def test_two_units_of_one_name_are_told_apart(league, alice):
    await alice.run("roster add", {"Unit name": "Cackling Choir"})
    assert await alice.suggestions("roster show", "unit", "CHOIR") == {
        "Cackling Choir #1": "u2",
        "Cackling Choir #2": "u5",
    }
    assert (
        "More than one unit" in (await alice.slash("roster remove", unit="cackling choir")).refusal
    )


async def test_nobody_can_use_anothers_draft_or_undo(league, alice, bob):
    await (await alice.slash("roster add")).finish({"Unit name": "Ghouls"}, until="Confirm")
    assert "finished or closed" in (await bob.forge(alice.screen.onward[0]["custom_id"])).refusal
    await alice.tap("Confirm")
    assert "no change here" in (await bob.forge(Target("undo", "confirm", "4"))).refusal
    assert len((await alice.export())["units"]) == 5


async def test_a_draft_from_another_release_starts_again_with_its_dice(league, alice, bob):
    league.load_dice(1, 2)
    await (await to_the_dice(alice, bob)).tap("Roll")
    async with league.env.bot.router.db.write() as sql:
        await sql.execute("""UPDATE drafts SET body = '{"from": "the future"}'""")
    await (await alice.slash("postbattle")).finish(ROUTED)
    assert await damage(alice) == ["Nasty Limp"]
