"""A row that is held under its old name is still one row, wherever it is offered or shown."""

from rules.campaign.run import run
from rules.engine.ask import Ask
from rules.games.champions.data.tables import BATTLE_DAMAGE, FACTION_ORDERS, SKILLS
from rules.games.champions.views.sheets import unit_sheet
from rules.games.knights.data.tables import QUALITIES
from rules.games.titans.data.tables import LEGIONS
from tests.games.champions.scenes import CHAMPION, table_with
from tests.games.knights.scenes import campaign
from tests.games.titans.duel import OURS, Duel


def rename(table, rows, roll, name="Renamed"):
    game, old = table.game(), rows.row(roll)
    renamed = old.model_copy(update={"name": name})
    game.campaign.tables[rows.id] = [renamed if row is old else row for row in rows.rows]
    game.campaign.first_names[rows.id] = {name: old.name}
    table.keep(game)
    return table.game().table(rows).row(roll)


def offered(table, action, subject, key):
    form = run(table.system.action(action), table.game(1, subject=subject), Ask()).stop.form
    (question,) = (question for question in form.questions if question.key == key)
    return [option.id for option in question.options if option.id]


def test_an_adjustment_doubles_no_renamed_skill_or_order():
    held = {"honours": 6, "upgrades_taken": 2, "damage": BATTLE_DAMAGE.row(1)}
    table = table_with(u1={"skills": [SKILLS.row(2)], **held})
    game = table.game(1)
    game.roster.orders = [FACTION_ORDERS.row(1)]
    table.keep(game)
    for rows, roll in ((SKILLS, 2), (FACTION_ORDERS, 1), (BATTLE_DAMAGE, 1)):
        rename(table, rows, roll)
    assert len(offered(table, "adjust", CHAMPION, "damage")) == 6
    table.do("adjust", 1, {"honours": 7, "reason": "Typo"}, subject=CHAMPION)
    company = table.roster(1)
    assert [row.name for row in (*company.champion.skills, *company.orders)] == [
        "Attacks",
        "Bitter Revenge",
    ]
    assert company.champion.upgrades_taken == 2


def test_a_skill_gained_under_two_names_is_one_line_of_its_card():
    table = table_with()
    skills = [SKILLS.row(2), rename(table, SKILLS, 2, "Fury")]
    game = table.game(1, subject=CHAMPION)
    game.roster.champion.skills = skills
    (block,) = (block for block in unit_sheet(game).blocks if block.heading == "Skills")
    assert block.lines == ["Fury +2: added to Att"]


def test_a_seneschals_renamed_quality_is_offered_once():
    table = campaign()
    rename(table, QUALITIES, 1)
    assert offered(table, "adjust", "sen", "listed").count("First Born") == 1


def test_a_battlegroups_renamed_legion_is_offered_once():
    duel = Duel("reaver", mustered=False)
    rename(duel, LEGIONS, 2)
    assert offered(duel, "legion", "", "legion").count("Storm Lords") == 1


def test_a_legion_typed_as_another_legion_leaves_the_way_to_type_one():
    duel = Duel("reaver", mustered=False)
    for name in ("Another Legion", "Legio Audax"):
        duel.do("legion", OURS, {"legion": "Another Legion", "legion/name": name})
    assert duel.roster(OURS).legion.name == "Legio Audax"
