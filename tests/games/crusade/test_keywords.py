"""Who may take which honour, and how keywords that a list left out are found."""

import pytest

from rules.engine.refusal import Refusal
from rules.engine.tables import Who, parse_rows
from rules.lists import ArmyList, ListedUnit
from tests.games.crusade.sample import FIRST_BATTLE, founded
from tests.games.crusade.scenes import crusade, fight, first, unit

VEHICLES = {"traits-vehicle": "Blessed Hull\nElite Crew"}
WAY = "honour/u1/0/way"


def owed(*keywords, **fields):
    return unit(*keywords, honours_owed=1, **fields)


def imported(table, answers, *units):
    return table.do("import", 1, answers, payload=ArmyList(units=units).model_dump_json())


@pytest.mark.parametrize(
    ("text", "keywords", "without"),
    [
        ("for Psyker", ("Psyker",), ()),
        (
            "Monster, Jump Pack but NOT Character or Swarm",
            ("Monster", "Jump Pack"),
            ("Character", "Swarm"),
        ),
        ("not Psyker, not Fortification", (), ("Psyker", "Fortification")),
        ("", (), ()),
    ],
)
def test_who_is_read_as_an_organiser_types_it(text, keywords, without):
    who = Who.parse(text)
    assert (who.keywords, who.without) == (keywords, without)
    assert Who.parse(str(who)) == who


def test_a_row_keeps_its_keywords_and_cost_when_pasted_back():
    (row,) = parse_rows("Sigil [for Infantry, not Psyker] [2]: Wards")
    assert (row.name, row.cost, row.who.without) == ("Sigil", 2, ("Psyker",))
    assert parse_rows(row.pasted) == (row,)
    with pytest.raises(Refusal, match="needs and bars"):
        parse_rows("Sigil [for Psyker, not psyker]")


@pytest.mark.parametrize(
    ("keywords", "dice", "gained"), [(["Psyker"], [1], "Shard"), ([], [1, 2], "Skull")]
)
def test_a_row_that_a_unit_may_not_take_is_rolled_again(keywords, dice, gained):
    rows = {"traits": "Shard [for Psyker]\nSkull [not Psyker]"}
    table = crusade(owed("Infantry", *keywords), tables=rows)
    table.do("honours", 1, {WAY: "roll traits"}, dice=dice)
    assert first(table).honours[0].name == gained


def test_a_type_is_asked_at_the_first_promotion_and_kept_for_the_datasheet():
    table = crusade(owed(), theirs=[owed("Character", keywords_partial=True)], tables=VEHICLES)
    roll = {WAY: "roll traits-vehicle"}
    table.do("honours", 1, {"type/u1": ["Vehicle", "Walker"]} | roll, dice=[2])
    assert "Keywords: Vehicle and Walker" in table.do("honours", 2, roll, dice=[1]).text
    assert first(table, 2).keywords == ["Character", "Vehicle", "Walker"]


def test_a_type_is_not_asked_while_no_table_depends_on_it():
    with pytest.raises(AssertionError, match="never asked"):
        crusade(owed(), tables={"traits": "Keen"}).do("honours", 1, {"type/u1": ["Vehicle"]})


def test_a_corrected_type_replaces_the_one_remembered():
    table = crusade(owed(), theirs=[owed()], tables=VEHICLES)
    table.do("honours", 1, {"type/u1": ["Beast"]})
    table.do("edit", 1, {"keywords": ["Vehicle"]})
    table.do("honours", 2)
    assert first(table, 2).keywords == ["Vehicle"]


@pytest.mark.parametrize("change", ["amend", "undo"])
async def test_a_remembered_type_blocks_no_change_to_the_past(club, alice, bob, olive, change):
    await founded(club)
    await olive.run("organiser table", {"Traits": "Blessed Hull"}, name="traits-vehicle")
    club.load_dice(4, 1)
    await alice.run(
        "postbattle", FIRST_BATTLE | {"Which keywords": ["Vehicle"]}, opponent=bob, result="won"
    )
    await bob.run("roster add", {"Datasheet": "Old Thunder", "Points": 175})
    await olive.run(
        "organiser adjust",
        {"Which part": "XP", "Honours owed": "1", "Reason": "Paint"},
        player=bob,
        unit="Old Thunder",
    )
    await bob.run("postbattle")
    await bob.run("crusade honours", {"Which Battle Honour": "Roll Traits: Vehicle"})
    if change == "amend":
        await olive.run("organiser amend", {"Kills": {"Old Thunder": 4}}, battle=1, player=alice)
    else:
        await (await alice.slash("undo")).tap("Undo")
    thunder = (await alice.export())["units"][5]
    expected = {"amend": (4, ["Vehicle"]), "undo": (0, [])}
    assert (thunder["kills"], thunder["keywords"]) == expected[change]
    assert (await bob.export())["units"][-1]["honours"][0]["rows"][0]["name"] == "Blessed Hull"


def test_epic_heroes_and_titanic_units_are_settled_as_a_text_list_comes_in():
    table = crusade()
    hero = ListedUnit(name="Lord Solar", points=100, keywords=["Character"])
    tank = ListedUnit(name="Baneblade", points=400)
    imported(table, {"exceptions": ["u1", "u2"], "exceptions/u2": ["Titanic"]}, hero, tank, tank)
    fight(table, {"marked": "u2"})
    assert [(held.keywords, held.xp) for held in table.roster(1).units] == [
        (["Character", "Epic Hero"], 0),
        (["Titanic"], 4),
        (["Titanic"], 1),
    ]
    table.do("import", 2, payload=ArmyList(units=[tank]).model_dump_json())
    assert table.roster(2).units[-1].keywords == ["Titanic"]


def test_a_file_that_gives_every_keyword_is_asked_nothing():
    tank = ListedUnit(name="Russ", points=100, keywords=["Vehicle"], keywords_complete=True)
    with pytest.raises(AssertionError, match="never asked"):
        imported(crusade(), {"exceptions": []}, tank)


@pytest.mark.parametrize(("answers", "due"), [({}, [2, 0]), ({"owed": ["u2"]}, [0, 1])])
def test_a_unit_with_more_ranks_than_honours_is_asked_about(answers, due):
    table = crusade()
    bare = ListedUnit(name="Bare", points=50, xp=16)
    short = ListedUnit(name="Short", points=50, xp=16, honours=[{"name": "Keen"}])
    imported(table, answers, bare, short)
    assert [held.honours_owed for held in table.roster(1).units] == due


@pytest.mark.parametrize(
    ("faction", "shared"), [("t’au  empire", True), ("Orks", False), ("", False)]
)
def test_a_typed_trait_is_offered_to_its_own_faction_only(faction, shared):
    table = crusade(owed(), theirs=[owed()])
    game = table.game()
    game.roster_of(1).faction, game.roster_of(2).faction = "T'au Empire", faction
    table.keep(game)
    table.do("honours", 1, {WAY: "choose traits", "honour/u1/0/traits/name": "Bonded"})
    answers = {WAY: "choose traits", "honour/u1/0/traits": "Bonded"}
    if shared:
        assert "Bonded" in table.do("honours", 2, answers).text
    else:
        with pytest.raises(AssertionError, match="traits/name"):
            table.do("honours", 2, answers)


@pytest.mark.parametrize("agendas", [0, 1, 3])
def test_the_number_of_agendas_is_a_setting(agendas):
    table = crusade(unit(), agendas=agendas)
    battle = table.battle(1, 2)
    table.do("muster", 1, {f"agendas/{at}": f"Raid {at}" for at in range(agendas)}, battle=battle)
    side = table.game(1, battle).side
    assert len(side.agendas) == len(side.tallies.agendas) == agendas


def test_with_no_agendas_the_report_offers_none():
    table = crusade(unit(), agendas=0, mission_focussed=False, tables={"agendas": "Hold"})
    with pytest.raises(AssertionError, match="never asked"):
        fight(table, {"extras": ["agenda Hold"]})
