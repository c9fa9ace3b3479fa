"""Casualty Survival, scars, capture, Liberation and internment."""

import pytest

from rules.campaign.copies import Stored
from rules.engine.refusal import Refusal
from rules.engine.tables import Row
from rules.games.heresy.data import tables
from rules.lists import ArmyList, ListedUnit
from tests.games.heresy.scenes import buy, character, fight, first, heresy, hero, leader, unit, xp

SLAIN = {"destroyed": ["u1"]}
WORSE = ["Slain in a Challenge", "Instant Death", "Strength over 12"]
BETTER = ["Fell Back off the table", "Caught in a Sweeping Advance", "Tank Shock"]
FATAL = SLAIN | {"demise/c1": WORSE}
SERGEANT_SLAIN = {"slain": ["c1"], "demise/c1": WORSE}
CAPTIVE = {"state": "captured", "captor": 2, "captor_name": "Theirs"}


@pytest.mark.parametrize(
    ("total", "expected"),
    [
        *[(total, ("ready", False, 0)) for total in (1, 2)],
        *[(total, ("ready", True, 0)) for total in (3, 4)],
        *[(total, ("ready", False, 1)) for total in (5, 6)],
        (7, ("captured", False, 1)),
        *[(total, ("dead", False, 0)) for total in (8, 9)],
    ],
)
def test_every_row_of_casualty_survival_can_be_reached(total, expected):
    table, demises = heresy(hero()), WORSE[: max(0, total - 6)]
    fight(table, SLAIN | {"demise/c1": demises}, [6, total - len(demises), *[1] * expected[2]])
    assert (leader(table).state, leader(table).shaken, len(leader(table).scars)) == expected


@pytest.mark.parametrize("demise", BETTER)
def test_three_ways_to_fall_take_1_from_the_roll(demise):
    assert (
        "3 −1 = 2, Survived" in fight(heresy(hero()), SLAIN | {"demise/c1": [demise]}, [6, 3]).text
    )


@pytest.mark.parametrize(
    ("kinds", "scars"),
    [
        (["Infantry", "Cavalry"], tables.INFANTRY_SCARS),
        (["Vehicle", "Knight", "Titan"], tables.VEHICLE_SCARS),
        (["Dreadnought", "Armiger", "Automata"], tables.DREADNOUGHT_SCARS),
    ],
)
def test_every_scar_can_be_rolled_on_its_types_table_and_costs_1_cp(kinds, scars):
    for kind in kinds:
        for row in scars.rows:
            table, facing = heresy(hero(type=kind)), [6] * (row.name == "Weakened Armour")
            fight(table, SLAIN, [6, 5, row.low, *facing])
            assert (leader(table).scars[0].name, first(table).cp) == (row.name, -1)
            assert leader(table).scars[0].effect.endswith("(Rear)") == bool(facing)


def test_a_seventh_scar_is_a_fatality():
    table = heresy(hero(scars=6))
    fight(table, SLAIN, [6, 2])
    assert leader(table).state == "dead"


def test_shaken_lasts_until_a_battle_that_the_character_is_fielded_in():
    table = heresy(hero(who={"shaken": True}), unit())
    fight(table, {"army": ["u2"]})
    assert leader(table).shaken
    fight(table, {"army": ["u1"]})
    assert not leader(table).shaken


def test_only_a_sergeant_with_something_invested_has_to_roll():
    plain = heresy(unit(characters=[character()]))
    assert len(fight(plain, {"destroyed": ["u1"]}, [6]).throws) == 1
    skilled = heresy(unit(characters=[character(skills=[Row(name="Overrun", cost=4)])]))
    assert len(fight(skilled, {"destroyed": ["u1"]}, [6, 1]).throws) == 2


def test_a_squad_whose_character_dies_keeps_its_card():
    table = heresy(unit(xp=4, characters=[character(skills=[Row(name="Overrun", cost=4)])]))
    fight(table, SERGEANT_SLAIN, [6])
    assert [(c.name, c.state) for c in first(table).characters] == [
        ("Hero", "dead"),
        ("Hero's successor", "ready"),
    ]
    assert (first(table).xp, first(table).cp, table.roster(1).points) == (5, 0, 100)
    table.do("inter", 1, {"chassis": "cortus", "points": 135})
    assert [(u.name, u.xp, u.cp) for u in table.roster(1).units] == [("u1", 5, 0), ("Hero", 5, 4)]


def interred(table):
    table.do("inter", 1, {"chassis": "cortus", "points": 135})
    return table.roster(1).units[-1]


@pytest.mark.parametrize("dice", [[6], [4, 1]], ids=["killed", "captured"])
def test_a_sergeant_who_is_gone_earns_no_more_with_the_squad(dice):
    table = heresy(unit(xp=8, characters=[character()]))
    fight(table, SERGEANT_SLAIN, dice)
    fight(table, {"marked": ["u1"], "honour/u1/0/kind": "traits-infantry"}, [2])
    table.do("chapter")
    dreadnought = interred(table)
    assert (first(table).xp, len(first(table).honours)) == (12, 1)
    assert (dreadnought.xp, dreadnought.battles, dreadnought.honours) == (9, 1, [])


def test_a_sergeant_who_is_freed_shares_all_that_the_squad_has_again():
    table = heresy(unit(xp=4, characters=[character()]))
    fight(table, SERGEANT_SLAIN, [4, 1])
    table.do("liberate", 1)
    table.do("result", 1, {"result": "won"}, battle=2)
    table.do("postbattle", 1, {"fruits": "all"}, battle=2)
    fight(table, SERGEANT_SLAIN, [6])
    assert interred(table).xp == first(table).xp == 9


def test_a_sergeant_keeps_the_honour_that_he_was_owed():
    table = heresy(unit(xp=10, characters=[character()]))
    fight(table, SERGEANT_SLAIN, [6])
    table.do("honours", 1, {"honour/u1/0/kind": "traits-infantry"}, dice=[2])
    dreadnought = interred(table)
    assert (dreadnought.xp, dreadnought.honours, dreadnought.honours_owed) == (11, [], 1)


@pytest.mark.parametrize(
    ("held", "slain", "dice", "renaming"),
    [
        (hero, FATAL, [6, 6], {"name": "Aldric"}),
        (lambda: unit(characters=[character()]), SERGEANT_SLAIN, [6], {"name": "First Squad"}),
        (
            lambda: unit(characters=[character()]),
            SERGEANT_SLAIN,
            [6],
            {"part": "Characters' names", "name/c1": "Aldric"},
        ),
    ],
    ids=["lone", "squad", "sergeant"],
)
def test_whoever_is_interred_leaves_the_fallen_although_renamed(held, slain, dice, renaming):
    table = heresy(held())
    fight(table, slain, dice)
    table.do("edit", 1, renaming, subject="u1")
    interred(table)
    assert table.roster(1).fallen == []


@pytest.mark.parametrize(("action", "who"), [("liberate", CAPTIVE), ("inter", {"state": "dead"})])
def test_an_old_button_for_one_character_does_not_act_on_another(action, who):
    table = heresy(hero(who=who), unit(characters=[character().model_copy(update={"id": "c2"})]))
    with pytest.raises(Refusal, match=f"no longer {who['state']}"):
        table.do(action, 1, subject="c2")


def test_the_first_fatality_offers_a_free_cortus_that_keeps_xp_and_honours():
    table = heresy(hero(scars=2, xp=12, cp=1), unit(points=800))
    fight(table, FATAL, [6, 6])
    assert table.roster(1).points == 800
    with pytest.raises(Refusal, match="1,001 of 1,000"):
        table.do("inter", 1, {"chassis": "cortus", "points": 201})
    table.do("inter", 1, {"chassis": "cortus", "points": 135})
    held = first(table)
    assert (held.type, held.xp, held.cp, leader(table).scars) == ("Dreadnought", 13, 1, [])
    assert (table.roster(1).rp, table.roster(1).fallen) == (6, [])

    fight(table, FATAL, [6, 6])
    with pytest.raises(Refusal, match="from its list"):
        table.do("inter", 1, {"chassis": "cortus", "points": 135})


@pytest.mark.parametrize("chassis", tables.CHASSIS)
def test_even_in_death_costs_2_rp_at_once_or_at_a_chapters_start(chassis):
    answers = {"chassis": chassis, "points": 175}
    at_once, later = heresy(hero(), unit()), heresy(hero(), unit())
    for table in (at_once, later):
        fight(table, FATAL, [6, 6])
    buy(at_once, "even-in-death", answers)
    assert (first(at_once).datasheet, at_once.roster(1).rp) == (chassis, 4)
    fight(later)
    with pytest.raises(Refusal, match="start of a Chapter"):
        buy(later, "even-in-death", answers)
    later.do("chapter")
    buy(later, "even-in-death", answers)
    assert leader(later).state == "ready"


def test_a_captive_dies_when_the_chapter_ends_unless_carried_over():
    table = heresy(hero(who=CAPTIVE), unit())
    table.do("chapter", 0, {"spared": ["1/c1"]})
    assert leader(table).state == "captured"
    table.do("chapter")
    assert (leader(table).state, table.game().state.number) == ("dead", 3)


def liberation(result, answers=None, dice=(), scars=1):
    table = heresy(hero(scars, CAPTIVE), unit(), unit())
    battle = table.do("liberate", 1).run.game.battle_number
    table.do("result", 1, {"result": result}, battle=battle)
    table.do("postbattle", 1, answers, battle=battle, dice=dice)
    return table


def test_a_freed_captive_may_heal_a_scar_for_each_battle_sat_out():
    table = liberation("won", {"fruits": "heal"}, scars=3)
    assert (leader(table).state, len(leader(table).scars)) == ("ready", 3)
    fight(table)
    assert len(leader(table).scars) == 2
    fight(table, {"army": ["u1"]})
    fight(table, {"army": ["u2"]})
    assert len(leader(table).scars) == 2


def test_or_else_every_surviving_unit_is_marked():
    assert xp(liberation("won", {"fruits": "all", "destroyed": ["u3"]}, [6])) == [0, 3, 1]


def test_a_captive_slain_after_being_freed_wins_the_mission_on_a_roll_under_6():
    assert leader(liberation("won", {"captive": "slain"}, [5, 2])).state == "ready"
    with pytest.raises(Refusal, match="victory conditions that is a loss"):
        liberation("won", {"captive": "slain"}, [6, 2])


def test_a_defender_who_slew_the_freed_captive_marks_every_survivor():
    table = liberation("lost", {"captive": "slain", "demise/c1": WORSE[:1]}, [6, 2])
    table.do("postbattle", 2, {"fruits": "all"}, battle=1)
    assert (leader(table).state, first(table, 2).xp) == ("captured", 3)


def test_a_captive_never_freed_stays_held_and_one_buried_rolls_for_survival():
    assert leader(liberation("lost")).state == "captured"
    assert leader(liberation("lost", {"captive": "buried"}, [1])).state == "ready"


def test_a_liberation_cannot_be_drawn():
    with pytest.raises(Refusal, match="can't be drawn"):
        liberation("draw")


@pytest.mark.parametrize(("entry", "points"), [("u1", 175), ("Contemptor Dreadnought", 100)])
def test_an_old_list_does_not_price_a_dreadnought_as_the_character_was(entry, points):
    table = heresy(hero(who={"state": "dead", "fatalities": 1}))
    table.do("inter", 1, {"chassis": "Contemptor Dreadnought", "points": 175})
    table.do(
        "import", 1, payload=ArmyList(units=[ListedUnit(name=entry, points=100)]).model_dump_json()
    )
    assert [held.points for held in table.roster(1).units] == [points]


@pytest.mark.parametrize("called", ["", "Aldric"])
def test_an_old_list_gives_an_interred_character_who_was_renamed_no_twin(called):
    table = heresy(hero(who={"state": "dead", "fatalities": 1}))
    game = table.game(1)
    game.roster.units[0].datasheet, game.roster.units[0].name = "Praetor", "The Ancient"
    table.keep(game)
    interred(table)
    listed = [ListedUnit(name="Praetor", custom_name=called, points=100)]
    listed.append(ListedUnit(name="Rhino", points=35))
    told = table.do("import", 1, payload=ArmyList(units=listed).model_dump_json()).text
    assert [(u.name, u.points) for u in table.roster(1).units] == [
        ("The Ancient", 135),
        ("Rhino", 35),
    ]
    assert "Listed as they were" in told


@pytest.mark.parametrize("format_1", [False, True])
def test_a_captors_sheet_opens_only_the_rosters_that_it_holds_captives_of(format_1):
    table = heresy(hero(who={"state": "captured", "captor": 2, "captor_name": "Theirs"}))
    game = table.game(2)
    game.roster.new_rp = 1
    for listing in game.directory.rosters.values() if format_1 else ():
        listing.tags = None
    game.copies.loaded.stored["directory"] = Stored.of(game.directory)
    assert table.system.roster_sheet(game).blocks[-1].lines == ["u1, of Ours"]
    assert {n for n in (1, 2, 3) if f"roster/{n}" in game.copies.opened} == {1, 2}
