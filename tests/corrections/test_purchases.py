"""What was bought stays bought, as a debt if need be. What has become needless is refunded."""

import pytest

from bot.services.saving import refreezing
from rules.engine.refusal import Refusal
from tests.corrections.test_amending import loss
from tests.games.crusade import sample as crusade
from tests.games.heresy import sample as heresy
from tests.games.knights import sample as knights
from tests.season.play.scenes import begin, claim, fight, pack_file, report, season, values, void

SUPPLY = {"Which?": "Increase Supply"}
FRAGMENTS = """counter = [{ name = "Fragments" }]
ask = [{ name = "Found", type = "number" }]
award = [{ counter = "Fragments", amount = "Found" }]
requisition = [{ name = "Null Field", cost = 20, counter = "Fragments" }]"""
PRIZE = """counter = [{ name = "Glory" }]
phase = [{ name = "Spring" }, { name = "Summer" }]
award = [
  { counter = "Glory", amount = { won = 3 } },
  { claim = "A story", counter = "Glory", amount = 4 },
  { counter = "RP", rank_by = "Glory", amount = [2] },
]"""


def scarred(unit, scar):
    return {"Which were destroyed": [unit], "Failed": scar}


async def scars(player):
    units = (await player.export())["units"]
    return {u["name"]: [scar["name"] for scar in u["scars"]] for u in units if u["scars"]}


async def rp(*players):
    return [(await player.export())["rp"] for player in players]


async def test_the_repair_of_a_scar_that_is_gone_is_refunded_and_comes_back(club, alice, bob):
    await crusade.founded(club)
    club.load_dice(1, 1)
    await loss(alice, bob, scarred("Chimera", "Fatigued"))
    await loss(alice, bob, scarred("Kasrkin", "Disgraced"))
    await alice.run("crusade requisition", {"Which?": "Repair", "For which": "Chimera"})
    before = await alice.export()
    await void(club, 1)
    assert (await scars(alice), await rp(alice)) == ({"Kasrkin": ["Disgraced"]}, [5 + 1])
    post = club.posts("ruling")[-1]
    assert "Chimera: 2 → 1 XP; “Recovers from Fatigued” no longer applies, and is refunded" in post
    await void(club, 1, "Gutrippa's Mob won")
    assert await alice.export() == before


async def test_a_repair_that_nobody_was_asked_about_is_not_spent_on_another_unit(
    club, alice, bob, olive
):
    await crusade.founded(club)
    club.load_dice(1, 1)
    await loss(alice, bob, scarred("Chimera", "Fatigued"))
    await alice.run("crusade requisition", {"Which?": "Repair"})
    await olive.run("organiser amend", scarred("Kasrkin", "Fatigued"), battle=1)
    assert (await scars(alice), await rp(alice)) == ({"Kasrkin": ["Fatigued"]}, [5 + 1])


async def test_rp_that_were_spent_become_a_debt_which_is_paid_off_first(club, alice, bob):
    await crusade.founded(club)
    await loss(alice, bob)
    for _ in range(6):
        await alice.run("crusade requisition", SUPPLY)
    await void(club, 1)
    assert "0 → −1 RP; now 1 RP in debt" in club.posts("ruling")[-1]
    assert "985/2,200 pts · 1 RP in debt" in (await alice.slash("roster show")).text
    await (await alice.slash("crusade requisition")).tap("Increase Supply")
    assert "costs 1 RP and you are 1 RP in debt" in alice.text
    await loss(alice, bob)
    assert await rp(alice) == [0]


async def test_a_banner_that_can_no_longer_be_afforded_stays_bought(club, alice, bob):
    await knights.start(club, armoury=0, income=500)
    for player, house in ((alice, "Terryn"), (bob, "Krast")):
        await knights.found(player, house, house, "Loyalist")
        await knights.buy(player, "Questoris", "First")
        await knights.nominate(player, "First", "Sir", 1, 1)
    await loss(alice, bob)
    for name in "ABCD":
        await knights.buy(alice, "Questoris", name)
    before = await alice.export()
    await void(club, 1)
    after, spent = (
        await alice.export(),
        sum(k["cost"] for b in before["banners"] for k in b["knights"]),
    )
    assert after["banners"] == before["banners"] and spent > 500
    assert f"Armoury: {spent - 500} points in debt" in (await alice.slash("knights armoury")).text
    await (await (await alice.slash("roster add")).tap("Questoris")).tap("Continue")
    assert "points in debt, and this costs" in (await alice.fill({"Name": "E"})).text


async def test_a_refill_is_refunded_and_never_replaces_another_knight(club, alice, bob, olive):
    def lost(knight):
        return {"Your Banners": ["Dawn Riders"], "Which Knights": [f"Dawn Riders: {knight}"]}

    await knights.founded(club)
    await loss(alice, bob, lost("Knight 2"))
    funds = sum(line["points"] for line in (await alice.export())["statement"])
    await alice.run("knights refill")
    await olive.run("organiser amend", lost("Knight 3"), battle=1)
    roster = await alice.export()
    assert [knight["lost"] for knight in roster["banners"][1]["knights"]] == [False, False, True]
    assert "“Refilled: 1 Knight” no longer applies" in club.posts("amended")[-1]
    assert sum(line["points"] for line in roster["statement"]) == funds


async def test_a_gift_goes_with_the_battle_whose_rp_it_was(club, alice, bob):
    await heresy.founded(club)
    carol = club.player("carol")
    await heresy.join(carol, "Raven's Shadow", "Loyalist", "Raven Guard", heresy.FISTS)
    await loss(alice, bob)
    await alice.run("heresy gift")
    for _ in range(6):
        await carol.run("heresy requisition", SUPPLY)
    await void(club, 1)
    assert await rp(alice, carol) == [5, -1]
    await void(club, 1, "The Black Tide won")
    assert await rp(alice, carol) == [5, 0]


async def test_a_purchase_stays_when_a_restored_battle_shuts_its_window(club, alice, bob):
    await heresy.founded(club)
    await loss(alice, bob)
    await void(club, 1)
    await alice.run("heresy requisition", SUPPLY)
    limit = (await alice.export())["supply_limit"]
    await void(club, 1, "The Black Tide won")
    assert ((await alice.export())["supply_limit"], await rp(alice)) == (limit, [5 + 1 - 1])


@pytest.fixture
async def finder(club):
    a, b, *_ = await season(club, pack_file(FRAGMENTS), system="crusade")
    await report(a, b, {"Found": 20})
    await a.run("crusade requisition", {"Which?": "Null Field"})
    return a


async def test_a_player_who_would_leave_a_debt_is_offered_an_organiser(club, finder, olive):
    await finder.tap("Amend", club.card(1))
    await finder.finish({"Found": 2}, until="Ask an organiser")
    assert "That would leave A 18 Fragments in debt" in finder.text
    await (await finder.tap("Ask an organiser")).finish({"What needs": "It was 2, not 20"})
    assert olive.id in club.pinged()[-1]
    await (await olive.tap("Amend", club.post("It was 2, not 20"))).finish({"Found": 2})
    assert (await values(club, "Fragments"))[0] == -18
    assert "Fragments: 0, 18 in debt" in (await finder.slash("roster show")).text
    assert (await finder.export())["bought"] == ["Null Field"]


async def test_an_undo_may_not_leave_a_counter_in_debt(club):
    pack = FRAGMENTS.replace('amount = "Found"', 'amount = 20, claim = "A dig"').replace(
        "ask =", "#"
    )
    a, *_ = await season(club, pack_file(pack), system="crusade")
    await claim(a, "A dig")
    receipt = a.message
    await a.run("crusade requisition", {"Which?": "Null Field"})
    assert "20 Fragments in debt" in (await a.tap("Undo", receipt)).refusal
    assert "Ask an organiser" in a.screen.labels


async def test_a_prize_that_cannot_be_moved_leaves_the_journal_as_it_was(club, olive, monkeypatch):
    a, b, c, d = await season(club, pack_file(PRIZE), system="crusade")
    await claim(a, "A story")
    await fight(c, d)
    await begin(c, b)
    await olive.run("organiser phase")
    follow = refreezing.follow

    async def refusing(opened, documents, *, corrected):
        if corrected:
            raise Refusal("A record is damaged.")
        return await follow(opened, documents, corrected=corrected)

    monkeypatch.setattr(refreezing, "follow", refusing)
    club.expect_faults()
    await c.run("postbattle")
    assert "rule on the battle again" in club.posts("A prize moves")[-1]
    db = club.env.bot.router.db
    assert not await db.reader.execute_fetchall("SELECT * FROM journal_versions")


@pytest.mark.parametrize("how", ["a reversed result", "a late report", "a claim taken back"])
async def test_a_phases_prize_goes_to_whoever_now_led_it(club, olive, how):
    a, b, c, d = await season(club, pack_file(PRIZE), system="crusade")
    await fight(a, b)
    if how == "a late report":
        await fight(c, d)
        await claim(a, "A story")
        await fight(c, d)
        await begin(c, d)
    if how == "a claim taken back":
        await claim(c, "A story")
    await olive.run("organiser phase")
    leader = c if how == "a claim taken back" else a
    for _ in range(2):
        await leader.run("crusade requisition", SUPPLY)

    if how == "a reversed result":
        await void(club, 1, "B won")
        expected = [5 + 1 - 2, 5 + 1 + 2, 5]
    elif how == "a late report":
        await c.run("postbattle")
        assert "C\n8 → 10 RP" in club.posts("A prize moves")[-1]
        expected = [5 + 1 - 2, 5 + 1, 5 + 3 + 2]
    else:
        await (await olive.tap("Take back", club.post("Claim: A story"))).finish({"Reason": "Old"})
        expected = [5 + 1 + 2, 5 + 1, 5 - 2]
    assert await rp(a, b, c) == expected


async def test_a_new_roll_is_posted_once_when_its_correction_moves_a_prize(club, olive):
    a, b, *_ = await season(club, pack_file(PRIZE), system="crusade")
    await begin(b, a)
    await olive.run("organiser phase")
    await b.run("postbattle")
    assert await rp(a, b) == [5, 5 + 1 + 2]
    club.load_dice(4)
    await (await b.tap("Change result", club.card(1))).tap("A draw")
    await b.finish({"Which were destroyed": ["Line Squad"]})
    assert await rp(a, b) == [5, 5 + 1]
    assert club.posts("🎲")[-1].count("[4]") == 1
