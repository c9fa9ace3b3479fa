"""A Heresy victor's Marks and Fruits, when a correction changes what was won."""

from tests.games.heresy import sample as heresy
from tests.season.play.scenes import void

TWO_MARKS, SUPPLY = 2, 5
CAPTURED = {"Which were destroyed": ["Praetor"], "How did": ["Instant Death"], "Marked": ["Rhino"]}


async def play(player, opponent, result, answers, *dice):
    await player.club.wait(24 * 60 * 60)
    player.club.load_dice(*dice)
    await player.slash("postbattle", opponent=opponent, result=result)
    assert "✓ Saved" in (await player.finish(answers)).text


async def xp(player):
    return {unit["name"]: unit["xp"] for unit in (await player.export())["units"]}


async def marked(player):
    return [name for name, figure in (await xp(player)).items() if figure == 1 + 2]


async def rule(olive, battle, ruling, until):
    await olive.slash("organiser void", battle=battle)
    return await olive.finish({"Ruling": ruling, "Reason": "A slip"}, until=until)


async def liberated(club, alice, bob):
    await heresy.founded(club)
    await play(alice, bob, "lost", CAPTURED, 5, 6, 2)
    await alice.run("heresy liberate")
    await alice.run("postbattle", {"What became": "Freed, and"}, opponent=bob, result="won")


async def test_a_mark_that_is_lost_comes_back_to_the_same_unit(club, alice, bob):
    await heresy.founded(club)
    await play(alice, bob, "won", {"Marked": ["Praetor", "Rhino"]}, TWO_MARKS)
    await void(club, 1, "A draw")
    assert await marked(alice) == ["Praetor Aldric"]
    await void(club, 1, "Aldric's Wall won")
    assert await marked(alice) == ["Praetor Aldric", "Rhino"]


async def test_a_second_mark_is_asked_for_beside_the_first(club, alice, bob, olive):
    await heresy.founded(club)
    await play(alice, bob, "lost", {"Marked": ["Praetor"]})
    club.load_dice(TWO_MARKS)
    await rule(olive, 1, "Aldric's Wall won", until="Next")
    assert "Battle 1: Aldric's Wall beat The Black Tide" in olive.text
    assert "alice · report of battle 1" in olive.text
    (marks,) = olive.screen.questions
    assert [one["label"] for one in marks.options if one.get("default")] == ["Praetor Aldric"]
    await olive.finish({"Marked": ["Praetor", "Predator"]})
    assert await marked(alice) == ["Praetor Aldric", "Predator"]


async def test_what_only_a_fruit_allowed_goes_with_it_and_comes_back(club, alice, bob):
    await heresy.founded(club)
    await play(alice, bob, "won", {"Marked": ["Praetor"]}, SUPPLY)
    await alice.run("heresy requisition", {"Which": "Increase"})
    before = await alice.export()
    await void(club, 1, "A draw")
    after = await alice.export()
    assert (after["supply_limit"], after["rp"]) == (1000, 5 + 1)
    assert "no longer applies, and is refunded" in club.posts("ruling")[-1]
    await void(club, 1, "Aldric's Wall won")
    assert await alice.export() == before


async def test_a_needless_apothecarium_is_not_swapped_for_another_reward(club, alice, bob, olive):
    await liberated(club, alice, bob)
    before = await xp(alice)
    await olive.run("organiser amend", {"How did": []}, battle=1, player=alice)
    assert await xp(alice) == before
    await void(club, 1)
    assert (await xp(alice))["Tactical Squad"] == 1


async def test_a_reversed_liberation_asks_only_what_became_of_the_captive(club, alice, bob, olive):
    await liberated(club, alice, bob)
    await rule(olive, 2, "The Black Tide won", until="Never freed")
    assert "alice · report of battle 2" in olive.text
    await olive.tap("Freed, and")
    assert "that is a win" in olive.text and "Change result" not in olive.screen.labels
    await (await olive.tap("Never freed")).finish()
    assert "Held by The Black Tide" in (await alice.slash("roster show")).text


async def test_a_mark_that_still_fits_is_not_asked_for_again(club, alice, bob, olive):
    await heresy.founded(club)
    await play(alice, bob, "won", {"Marked": ["Rhino"]}, TWO_MARKS)
    await (await olive.slash("organiser void", battle=1)).fill({"Ruling": "A draw", "Reason": "No"})
    await olive.tap("Confirm")
    assert await marked(alice) == ["Rhino"]
