"""From its muster or the result until its report, a roster stays as it fought."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.knights.data.models import Crew
from tests.games.knights.scenes import banner, campaign, household, seneschal, titan


def mauled():
    """Banner b has one Knight left, and a Seneschal and a crew wait in reserve."""
    ours = household(seneschal("sen", "a"), seneschal("spare", None), titans=[titan()])
    ours.crews.append(Crew(id="idle", name="Idle", xp=4))
    for knight in ours.unit("b").knights[1:]:
        knight.lost = True
    return campaign(ours)


def by_muster(table):
    battle = table.battle(2, 1)
    table.do("muster", 1, {"level": 2000}, battle=battle)


def by_result(table):
    table.battle(2, 1, "won")


CHANGES = [
    ("refill", "b", {}),
    ("remove", "c", {}),
    ("remove", "spare", {}),
    ("assign", "spare", {"place": "c"}),
    ("repair", "reaver", {"cost": 5}),
    ("edit", "a", {"extras": ["costs"], "cost/1": 500}),
    ("edit", "reaver", {"damage": "Limps"}),
]


@pytest.mark.parametrize("commit", [by_muster, by_result])
@pytest.mark.parametrize(("action", "subject", "answers"), CHANGES)
def test_a_committed_roster_is_refused_a_change_and_offered_its_report(
    commit, action, subject, answers
):
    table = mauled()
    commit(table)
    with pytest.raises(Refusal, match="committed to Battle 1") as refused:
        table.do(action, 1, answers, subject=subject)
    assert refused.value.buttons[0].label == "Report"


@pytest.mark.parametrize(("action", "subject", "answers"), CHANGES)
def test_an_opponents_battle_start_commits_nobody_else(action, subject, answers):
    table = mauled()
    table.battle(2, 1)
    before = table.roster(1)
    table.do(action, 1, answers, subject=subject)
    assert table.roster(1) != before


def test_no_seneschal_is_nominated_between_the_first_battle_and_its_report():
    table = campaign(household(battles=0))
    by_result(table)
    with pytest.raises(Refusal, match="committed to Battle 1"):
        table.do("nominate", 1, subject="a")


def test_names_and_allegiance_stay_free():
    table = mauled()
    by_result(table)
    table.do("edit", 1, {"name": "Iron Oath"}, subject="a")
    table.do("allegiance", 1)
    assert (table.roster(1).unit("a").name, table.roster(1).allegiance) == ("Iron Oath", "Traitor")


def test_what_is_bought_meanwhile_leaves_the_reserves_where_they_are():
    table = mauled()
    by_result(table)
    assert "can be assigned after your report" in table.do("add", 1, {"type": "Warhound"}).text
    offers = table.do("add", 1, {"type": "Moirax"}).run.log.offers
    assert [offer.label for offer in offers] == ["Buy another"]
    assert [crew.id for crew in table.roster(1).crews if not crew.unit] == ["idle"]


def bought_late():
    table = campaign(household(seneschal("sen", "a"), banners=[banner("a")]))
    by_result(table)
    table.do("add", 1, {"type": "Moirax", "name": "Late"})
    return table


def test_a_banner_bought_after_a_battle_does_not_become_veteran_in_it():
    table = bought_late()
    assert table.do("postbattle", 1, battle=1).news == []
    assert not table.roster(1).unit("u1").veteran


def test_a_report_says_so_when_a_late_banner_is_ticked():
    table = bought_late()
    outcome = table.do("postbattle", 1, {"force": ["1/a", "1/u1"]}, battle=1)
    assert outcome.news == ["❗ Late was added after the battle began", "⭐ Now Veteran: Late"]
