"""A choice belongs to the rank that earned it, and follows that rank through any correction."""

import pytest

from tests.corrections.test_amending import loss
from tests.games.crusade import sample as crusade
from tests.games.heresy import sample as heresy
from tests.season.play.scenes import report, void

VARRO = "Castellan Varro"
MARKED = {"Marked": VARRO}
RELIC = {"Which Battle Honour": "Relics: Artificer", "Name": "Blade of Ash", "Its lore": "Old."}
ENHANCEMENT = {"Which?": "Renowned", "Enhancement": "Aquila", "The Enh": 10}


def kills(number):
    return {"Kills": {VARRO: number}}


async def varro(alice):
    return (await alice.export())["units"][0]


def relics(unit):
    return [(honour["rows"][0]["name"], honour["lore"]) for honour in unit["honours"]]


async def test_upgrades_that_were_taken_later_are_kept_once(league, alice, bob):
    won = {"Victory": "The Bloody Cardinal", "1 upgrade": "Decide later"}
    await report(alice, bob, won)
    await alice.run("champions upgrade", {"1 upgrade": "1 Order"})
    before = await alice.export()
    await (await alice.tap("Amend", league.card(1))).finish({"Which of yours": ["Slithering"]})
    after = await alice.export()
    assert len(after["orders"]) == 1 and after["orders"] == before["orders"]
    assert after["units"][0] == before["units"][0]


async def test_an_honour_that_was_taken_later_is_kept_once(club, alice, bob):
    await crusade.founded(club)
    await report(alice, bob, MARKED | kills(6) | {"Which Battle Honour": "Decide later"})
    await alice.run("crusade honours", RELIC)
    await (await alice.tap("Amend", club.card(1))).finish({"Kills": {VARRO: 7}})
    unit = await varro(alice)
    assert (relics(unit), unit["honours_owed"]) == ([("Blade of Ash", "Old.")], 0)


async def test_an_honour_follows_a_promotion_that_comes_sooner(club, alice, bob, olive):
    await crusade.founded(club)
    await report(alice, bob, MARKED | kills(5))  # 1 + 3 + 1 XP, and Blooded is 6.
    await report(alice, bob, RELIC)
    await olive.run("organiser amend", {"Kills": {VARRO: 6}}, battle=1)
    unit = await varro(alice)
    assert (unit["xp"], relics(unit), unit["honours_owed"]) == (7, [("Blade of Ash", "Old.")], 0)
    assert "keeps Blade of Ash, now from battle 1" in club.posts("amended")[-1]
    assert "Blade of Ash" in club.read(club.card(1)).text
    assert "Blade of Ash" not in club.read(club.card(2)).text


async def test_a_typed_trait_follows_its_rank_to_when_it_was_on_the_list(club, alice, bob, olive):
    await crusade.founded(club)
    trait = {"Which Battle Honour": "Traits: Character", "Name": "Grim Tally"}
    await report(alice, bob, MARKED | kills(6) | trait)
    await report(alice, bob)
    await report(alice, bob)
    for number in (5, 2, 6):  # Blooded in the second battle, the third, and the first again.
        await olive.run("organiser amend", {"Kills": {VARRO: number}}, battle=1)
        unit = await varro(alice)
        assert (relics(unit), unit["honours_owed"]) == ([("Grim Tally", "")], 0)


async def test_a_listed_trait_follows_its_rank_to_before_it_was_typed(club, alice, bob, olive):
    await crusade.founded(club)
    trait, holt = {"Which Battle Honour": "Traits: Character"}, "Commissar Holt"
    await report(alice, bob)
    await report(alice, bob, {"Marked": holt, "Kills": {holt: 3}, "Name": "Grim Tally"} | trait)
    await report(alice, bob, MARKED | trait | {"Traits: Character": "Grim Tally"})
    await olive.run("organiser amend", MARKED | kills(6), battle=1)
    unit = await varro(alice)
    assert (relics(unit), unit["honours_owed"]) == ([("Grim Tally", "")], 0)
    assert "keeps Grim Tally, now from battle 1" in club.posts("amended")[-1]


async def test_a_choice_that_comes_back_is_told_once(club, alice, bob, olive):
    await crusade.founded(club)
    await report(alice, bob, MARKED | kills(6) | RELIC)
    await olive.run("organiser amend", {"Kills": {VARRO: 5}}, battle=1)
    await olive.run("organiser amend", {"Kills": {VARRO: 6}}, battle=1)
    post = club.posts("amended")[-1]
    assert "gains Blade of Ash" in post and "keeps" not in post


@pytest.mark.parametrize(("first", "second"), [(6, 5), (5, 6)], ids=["later", "sooner"])
async def test_renowned_heroes_follows_its_rank(club, alice, bob, olive, first, second):
    async def fight(answers, *, promoted):
        await report(alice, bob, answers | (RELIC if promoted else {}))
        if promoted:
            await alice.run("crusade requisition", ENHANCEMENT)

    await crusade.founded(club)
    await fight(MARKED | kills(first), promoted=first == 6)
    await fight({}, promoted=first == 5)
    await olive.run("organiser amend", {"Kills": {VARRO: second}}, battle=1)
    roster = await alice.export()
    unit = roster["units"][0]
    assert (relics(unit), unit["enhancement"]["name"]) == ([("Blade of Ash", "Old.")], "Aquila")
    assert (roster["rp"], unit["points"]) == (5 + 2 - 1, 55 + 10)


@pytest.mark.parametrize("moves", [False, True])
async def test_an_enhancement_that_replaced_an_honours_weapon_still_does(club, alice, bob, moves):
    sabre = {"Which Battle": "Weapon Mod", "Which weapon": "Sabre", "One or two": ["Brutal"]}
    await crusade.founded(club)
    if moves:  # Or the void leaves him new to the force, and free to take it as he joins.
        await report(alice, bob)
    await report(alice, bob, MARKED | kills(6) | sabre)
    await alice.run("crusade requisition", ENHANCEMENT | {"Does it replace": ["Sabre"]})
    await report(alice, bob, MARKED | kills(6) if moves else {})
    before, battle = await alice.export(), 2 if moves else 1
    await void(club, battle)
    unit = await varro(alice)
    assert (unit["honours"], unit["enhancement"]["name"]) == ([], "Aquila")
    await void(club, battle, "Varro's 9th won")
    assert await alice.export() == before
    assert "refunded" not in club.posts("ruling")[-1]
    assert "Dropped" not in (await alice.slash("roster history")).text


async def test_a_purchase_that_moves_with_its_rank_is_not_called_refunded(club, alice, bob, olive):
    await crusade.founded(club)
    await report(alice, bob, MARKED | kills(6) | {"Which Battle Honour": "Decide later"})
    await alice.run("crusade requisition", ENHANCEMENT)
    await report(alice, bob, MARKED)
    await olive.run("organiser amend", {"Marked": "Chimera"}, battle=1)
    post = club.posts("amended")[-1]
    assert "keeps Aquila, now from battle 2" in post and "refunded" not in post


async def test_a_choice_that_moves_and_is_then_lost_is_not_called_kept(club, alice, bob, olive):
    await crusade.founded(club)
    await report(alice, bob, MARKED | kills(6) | RELIC)
    await report(alice, bob)
    club.load_dice(1)
    await report(alice, bob, {"Which were destroyed": [VARRO], "Failed": "Lose Blade"})
    await olive.run("organiser amend", {"Kills": {VARRO: 5}}, battle=1)
    assert "keeps" not in club.posts("amended")[-1]


async def test_the_last_honour_goes_with_its_rank_and_comes_back_with_it(club, alice, bob, olive):
    await crusade.founded(club)
    await report(alice, bob, MARKED | kills(6) | RELIC)
    await alice.run("crusade requisition", ENHANCEMENT)
    before = await alice.export()
    await olive.run("organiser amend", {"Kills": {VARRO: 5}}, battle=1)
    roster = await alice.export()
    unit = roster["units"][0]
    assert (unit["honours"], unit["enhancement"], roster["rp"]) == ([], None, 6)
    await olive.run("organiser amend", {"Kills": {VARRO: 6}}, battle=1)
    assert await alice.export() == before


async def test_a_rank_that_is_earned_again_in_play_has_its_choice_filled_in(
    club, alice, bob, olive
):
    await crusade.founded(club)
    await report(alice, bob, MARKED | kills(6) | RELIC)
    await olive.run("organiser amend", {"Kills": {VARRO: 5}}, battle=1)
    await report(alice, bob)
    assert relics(await varro(alice)) == [("Blade of Ash", "Old.")]


async def test_a_player_may_change_the_honour_that_their_own_report_chose(club, alice, bob):
    await crusade.founded(club)
    await report(alice, bob, MARKED | kills(6) | RELIC)
    await (await alice.tap("Amend", club.card(1))).finish({"Its lore": "Older."})
    assert relics(await varro(alice)) == [("Blade of Ash", "Older.")]
    await (await alice.tap("Amend", club.card(1))).finish({"Which Battle Honour": "Decide later"})
    await void(club, 1, "A draw")
    unit = await varro(alice)
    assert (unit["honours"], unit["honours_owed"]) == ([], 1)


async def test_an_honour_is_kept_behind_one_that_is_no_longer_lost(club, alice, bob, olive):
    await crusade.founded(club)
    await report(alice, bob, MARKED | kills(6) | {"Which Battle Honour": "Decide later"})
    club.load_dice(1)
    await report(alice, bob, {"Which were destroyed": [VARRO], "Failed": "Lose the honour"})
    await report(alice, bob, MARKED | kills(21) | RELIC)
    await void(club, 2)
    unit = await varro(alice)
    assert (unit["xp"], relics(unit), unit["honours_owed"]) == (17, [("Blade of Ash", "Old.")], 1)


async def test_a_win_that_becomes_a_loss_asks_for_its_one_mark(club, alice, bob, olive):
    await heresy.under_way(club)
    await void(club, 1, "The Black Tide won", {"Marked": ["Breacher"]})
    xp = {unit["name"]: unit["xp"] for unit in (await alice.export())["units"]}
    assert xp["Breacher Squad"] - xp["Predator"] == 2


async def test_a_void_leaves_an_open_battles_muster_as_it_was(club, alice, bob):
    await crusade.founded(club)
    await loss(alice, bob, {"Which units fought": [VARRO, "Kasrkin"]})
    await alice.slash("battle start", opponent=bob)
    await alice.finish({"Agenda 1": "Hold", "Agenda 2": "Slay"})
    await void(club, 1)
    await alice.run("postbattle", result="lost")
    assert [u["name"] for u in (await alice.export())["units"] if u["xp"]] == [VARRO, "Kasrkin"]


async def test_new_units_keep_their_ids_when_one_of_them_is_no_longer_new(club, alice, bob, olive):
    await crusade.founded(club, "By the book")
    club.load_dice(1)
    await loss(alice, bob, {"Which were destroyed": ["Kasrkin"], "Failed": "Eliminated"})
    again = ("list.txt", b"Kasrkin, 110\nOgryns, 10")
    await alice.run("roster import", file=again)
    await loss(alice, bob, {"Which units fought": ["Ogryns"]})
    await void(club, 1)
    assert [u["name"] for u in (await alice.export())["units"] if u["xp"]] == ["Ogryns"]


async def test_what_a_players_own_amendment_makes_keeps_its_id(club, alice, bob):
    await heresy.founded(club)
    await alice.run("roster add", {"Unit entry": "Seekers", "Points": 5, "Characters": "Sergeant"})
    await loss(alice, bob)
    club.load_dice(6)
    fell = {"Which Characters": ["Sergeant"], "How did": ["Slain in a", "Instant", "Strength"]}
    await (await alice.tap("Amend", club.card(1))).finish(fell)
    before = (await alice.export())["units"][-1]["characters"]
    assert [character["name"] for character in before] == ["Sergeant", "Sergeant's successor"]
    await void(club, 1, "A draw")
    after = (await alice.export())["units"][-1]["characters"]
    assert [character["id"] for character in after] == [character["id"] for character in before]
