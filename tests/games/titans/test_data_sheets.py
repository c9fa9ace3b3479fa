"""The eight classes, their hit locations and what they may carry."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.titans.data.classes import CLASSES, PARTS_HIT
from rules.games.titans.data.tables import FACINGS
from rules.games.titans.data.weapons import named
from rules.games.titans.views.reference import weapon_lines
from tests.games.titans.duel import OURS, Duel, engine

WARLORD_ARMOUR = "11 12 14 10 10 10 | 10 13 13 10 10 10 | 9 13 11 10 10 10"


def add(engine_class, table=None, **answers):
    table = table or Duel("reaver", mustered=False)
    answers = {key.replace("__", "/").replace("_", "-"): value for key, value in answers.items()}
    table.do("add", OURS, {"class": engine_class, "name": "New", **answers})
    return table.roster(OURS).engines[-1]


@pytest.mark.parametrize("facing", FACINGS)
@pytest.mark.parametrize("engine_class", CLASSES)
def test_every_facing_covers_1_to_6_and_lands_on_a_part_that_the_engine_has(engine_class, facing):
    spots = CLASSES[engine_class].facings[facing]
    assert [roll for s in spots for roll in range(s.low, s.high + 1)] == [1, 2, 3, 4, 5, 6]
    parts = {part.id for part in engine(engine_class).parts}
    for spot in spots:
        assert parts & set(PARTS_HIT[spot.name]), spot


@pytest.mark.parametrize("engine_class", CLASSES)
def test_every_part_can_be_hit_from_some_facing(engine_class):
    spots = [spot for facing in CLASSES[engine_class].facings.values() for spot in facing]
    reached = {part for spot in spots for part in PARTS_HIT[spot.name]}
    assert {part.id for part in engine(engine_class).parts} <= reached


@pytest.mark.parametrize(
    ("engine_class", "figures", "armour"),
    [
        ("warhound", (25, 3, 2, "1", 4), "10 10 10 11 9 9 | 10 10 10 10 9 9 | 10 10 10 10 9 9"),
        ("reaver", (20, 2, 4, "D3", 8), "10 11 13 9 9 9 | 9 10 13 9 9 9 | 10 10 10 9 9 9"),
        ("warlord", (15, 1, 6, "D3", 10), WARLORD_ARMOUR),
        ("banelord", (15, 1, 6, "D3", 10), WARLORD_ARMOUR),
        ("subjugator", (25, 3, 0, "1", 5), "10 10 11 9 9 9 | 10 10 10 9 9 9 | 10 10 10 9 9 9"),
        ("questor", (25, 3, 0, "1", 5), "10 10 11 9 9 9 | 10 10 10 9 9 9 | 10 10 10 9 9 9"),
        ("lord", (20, 2, 0, "D3", 10), "10 10 9 13 9 9 | 9 9 11 13 9 9 | 10 10 10 12 9 9"),
        ("tower", (15, 1, 0, "D3", 6), "10 9 13 13 9 9 | 9 9 11 13 9 9 | 10 10 10 12 9 9"),
    ],
)  # fmt: skip
def test_a_class_has_its_printed_figures(engine_class, figures, armour):
    kind = CLASSES[engine_class]
    assert (kind.speed, kind.manoeuvre, kind.shields, kind.improvised, kind.repair_dice) == figures
    rows = (" ".join(str(kind.spot(f, roll).armour) for roll in range(1, 7)) for f in FACINGS)
    assert " | ".join(rows) == armour


@pytest.mark.parametrize(
    ("weapon", "printed"),
    [
        ("Doom Burner", "45 cm · RoF 1 · Str 8 · FP Death Ray"),
        ("Death Storm", "45 cm · RoF 6 · Str 5 · FP 8"),
        ("Battlehead", "30 cm · RoF 4 · Str 5 · FP 4"),
        ("Doomfist", "30 cm · RoF 6 · Str 6 · FP 6 / Swiftness 3 · Attacks 2 · Str 7"),
        ("Cannon Tail", "30 cm · Acc −1 · RoF 3 · Str 5 · FP 4"),
        ("Hellstrike Cannon", "60 cm · RoF 1 · Str 7 · FP Mega Cannon"),
        ("Havoc Rack", "60 cm · Acc −1 · RoF 1–6 · Str 6 · FP Heavy Barrage"),
        ("Castigator Cannon", "60 cm · RoF 1 · Str 6 · FP 6"),
        ("Torso Battery", "30 cm · RoF 2 · Str 4 · FP 4"),
        ("Head Battery", "30 cm · RoF 1 · Str 4 · FP 2"),
        ("Tower Battery", "45 cm · RoF 4 · Str 5 · FP 8"),
        ("Plague Cannon", "30–90 cm · Acc −1 · RoF D6 · Str 5 · FP Heavy Barrage"),
        ("Quake Cannon", "90 cm · RoF 1 · Str 7 · FP Mega Cannon"),
        ("Hellblades", "Swiftness 6 · Attacks 2 · Str 6"),
        ("Hellslicer", "Swiftness 5 · Attacks 1 · Str 7"),
        ("Energy Whip", "Swiftness 2 · Acc −1 · Attacks 3 · Str 6"),
        ("Close Combat Tail", "Swiftness 3 · Acc −1 · Attacks 1 · Str 7"),
    ],
)
def test_a_weapon_has_its_printed_figures(weapon, printed):
    assert " / ".join(weapon_lines(named(weapon))) == printed


def test_example_2_a_warlords_location_roll_of_3():
    spots = [CLASSES["warlord"].spot(facing, 3) for facing in ("Front", "Side", "Rear")]
    assert [(s.name, s.armour) for s in spots] == [("Head", 14), ("Head", 13), ("Reactor", 11)]


@pytest.mark.parametrize(
    ("engine_class", "mount", "weapon", "reason"),
    [
        ("warhound", "arm_l", "Hellstrike Cannon", "A Warhound can't carry a Hellstrike Cannon"),
        ("reaver", "arm_l", "Cannon Tail", "A Reaver can't carry a Tail"),
        ("reaver", "carapace", "Hellblades", "Carapace can't carry a close combat weapon"),
    ],
)
def test_example_8_an_illegal_weapon_is_refused_with_the_reason(
    engine_class, mount, weapon, reason
):
    legal = {mount.id.replace("-", "_"): "Death Storm" for mount in CLASSES[engine_class].mounts}
    with pytest.raises(Refusal, match="from its list"):
        add(engine_class, **legal | {mount: weapon})
    with pytest.raises(Refusal, match=reason):
        add(engine_class, **legal | {mount: "+", f"{mount}__name": weapon})


@pytest.mark.parametrize(
    ("mount", "weapon", "reason"),
    [
        ("carapace_l", "Doomfist", "close combat weapon"),
        ("arm_l", "Havoc Rack", "Left Arm can't carry a Havoc Rack"),
        ("arm_r", "Vortex Support Missile", "can't carry a Support Missile"),
        ("arm_l", "Battlehead", "fits only a mount that a data sheet gives it"),
    ],
)
def test_a_warlords_mounts_have_their_own_bans(mount, weapon, reason):
    legal = dict.fromkeys(("carapace_l", "carapace_r", "arm_l", "arm_r"), "Death Storm")
    with pytest.raises(Refusal, match=reason):
        add("warlord", **legal | {mount: "+", f"{mount}__name": weapon})


def test_a_havoc_rack_takes_both_carapace_mounts_and_has_one_track():
    arms = {"arm_l": "Hellblades", "arm_r": "Doom Burner"}
    with pytest.raises(Refusal, match="both carapace mounts"):
        add("warlord", carapace_l="Havoc Rack", carapace_r="Death Storm", **arms)
    warlord = add("warlord", carapace_l="Havoc Rack", carapace_r="Havoc Rack", **arms)
    assert [part.name for part in warlord.parts][:3] == ["Carapace", "Left Arm", "Right Arm"]


def test_fixed_load_outs_are_filled_in():
    assert [*add("banelord").weapons.values()] == [
        *("Havoc Rack", "Doomfist", "Hellstrike Cannon", "Cannon Tail", "Battlehead")
    ]
    assert [*add("subjugator").weapons.values()] == ["Torso Battery", "Hellslicer", "Hellslicer"]
    assert [*add("tower").weapons.values()] == ["Tower Battery", "Plague Cannon", "Quake Cannon"]


def test_a_lord_of_battle_takes_any_two_of_its_four_arms():
    assert add("lord", arm_l="Chainfist", arm_r="Doom Burner").weapons["arm-l"] == "Chainfist"
    with pytest.raises(Refusal):
        add("lord", arm_l="Doomfist", arm_r="Doom Burner")


@pytest.mark.parametrize(
    "typed", ["melta cannon", "Gatling-Blaster", "Twin MeltaCannons", "chain fist", "havoc_rack"]
)
def test_a_banned_weapon_is_refused_however_it_is_spelt(typed):
    with pytest.raises(Refusal, match="Warhound can't carry"):
        add("warhound", arm_l="+", arm_l__name=typed, arm_r="Death Storm")


def test_a_ban_is_of_whole_words():
    figures = {"arm_l__reach": 45, "arm_l__dice": "2", "arm_l__strength": 6}
    added = add(
        "warhound", arm_l="+", arm_l__name="Retaliator Detail", arm_r="Death Storm", **figures
    )
    assert added.weapons["arm-l"] == "Retaliator Detail"


def test_an_imperial_profile_is_entered_once_and_the_campaign_keeps_it():
    table = Duel("reaver", mustered=False)
    figures = {"arm_l__reach": 45, "arm_l__dice": "2", "arm_l__strength": 6}
    add("warhound", table, arm_l="+", arm_l__name="Turbo-laser", arm_r="Death Storm", **figures)
    assert add("warhound", table, arm_l="Turbo-laser", arm_r="Turbo-laser").weapons["arm-r"]
    assert named("Turbo-laser", table.game().state.imperial).figures == "45 cm · RoF 2 · Str 6"


def test_printed_figures_cannot_be_overwritten():
    with pytest.raises(Refusal, match="are printed"):
        Duel("reaver").do("profile", OURS, subject="Quake Cannon")


def test_a_typed_weapon_cannot_take_the_place_of_another_imperial_weapon():
    with pytest.raises(Refusal, match="a letter or two"):
        add("warhound", arm_l="+", arm_l__name="+", arm_r="Death Storm")
