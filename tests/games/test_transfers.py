"""`/roster import` of a file from `/roster export`, in every game."""

import codecs
import copy
import json
import random
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from rules.common.transfers.reading import read_export
from rules.engine.refusal import Refusal
from rules.games.registry import SYSTEMS
from rules.games.titans.data.tables import Level
from tests.games.titans.duel import OURS, Duel, engine
from tests.support import monkey
from tests.support.tabletop import Tabletop

GAMES = ["champions", "crusade", "heresy", "knights", "titans"]
AGREED = {"knights": {"armoury": 2_000, "income": 100}}
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.db"


def sample(key):
    return import_module(f"tests.games.{key}.sample")


async def exported(player):
    await player.slash("roster export")
    return player.club.file(player.message, ".json")


def stored_rosters(key):
    """Those of a released format, as its `/roster export` gave them."""
    query = """SELECT body FROM documents JOIN campaigns ON id = campaign
        WHERE system = ? AND key LIKE 'roster/%'"""
    with closing(sqlite3.connect(f"file:{FORMAT_1}?immutable=1", uri=True)) as sql:
        return [json.loads(body) for (body,) in sql.execute(query, [key])]


def file_of(key, roster):
    return json.dumps({"format": 1, "system": key, "roster": roster}).encode()


def arrive(key, roster, **settings):
    table = Tabletop(SYSTEMS[key], **AGREED.get(key, {}), **settings)
    payload = read_export(file_of(key, roster), SYSTEMS[key]).model_dump_json()
    outcome = table.do("transfer", payload=payload)
    return table, outcome


def cards(system, game):
    return [unit.model_dump(exclude={"record"}) for unit in system.units(game.roster)]


@pytest.mark.parametrize("key", GAMES)
async def test_a_roster_goes_on_to_another_server_and_fights_there(club, key):
    rng = random.Random(key)
    club.seed_dice(rng)
    await sample(key).under_way(club)
    before, file = await club.player("alice").export(), await exported(club.player("alice"))
    rivals = club.another_server()
    await sample(key).under_way(rivals)
    carol = rivals.player("carol")

    await carol.run("roster import", file=("mine.json", file))

    post = rivals.posts("joins from an export")[-1]
    assert "Brings" in post
    after = await carol.export()
    assert after["player"] == carol.member.id
    for field in {"units", "banners", "titans", "commanders", "fallen", "rp"} & {*before}:
        assert after[field] == before[field]
    for unit in (await carol.suggestions("roster show", "unit")).values():
        assert (await carol.slash("roster show", unit=unit)).screen.markdown.startswith("## ")
    await carol.slash("postbattle", opponent=rivals.player("bob"), result="won")
    await monkey.play(carol, rng, sample(key).TYPED)
    assert "✓ Saved" in carol.text


@pytest.mark.parametrize("key", GAMES)
async def test_the_largest_roster_goes_on_too(club, key):
    await sample(key).under_way(club)
    carol, dave = club.player("carol"), club.player("dave")
    await sample(key).largest(club, carol, random.Random(key))
    await dave.run("roster import", file=("mine.json", await exported(carol)))
    assert (await dave.export())["name"] == (await carol.export())["name"]


@pytest.mark.parametrize("key", GAMES)
def test_the_exports_of_format_1_come_in_whole(key):
    system, rosters = SYSTEMS[key], stored_rosters(key)
    assert rosters
    for roster in rosters:
        table, outcome = arrive(key, roster)
        was = system.units(system.roster.model_validate(roster))
        assert cards(system, table.game(outcome.roster_id)) == [
            unit.model_dump(exclude={"record"}) for unit in was
        ]


def test_a_crusade_force_says_what_it_brings_and_keeps_to_the_rp_cap():
    roster = stored_rosters("crusade")[0] | {"rp": 14, "supply_limit": 1_600}
    roster["units"] = [
        {"id": "u1", "name": "Varro", "datasheet": "Castellan", "points": 55, "xp": 17}
        | {"honours_owed": 2, "scars": [{"name": "Fatigued"}]}
    ]
    table, outcome = arrive("crusade", roster)
    assert outcome.news == [
        "Brings 17 XP, 2 honours and 1 scar",
        "4 RP lost at this campaign's cap of 10",
        "Supply Limit 1,600 · new forces have 1,000",
    ]
    assert table.roster(outcome.roster_id).rp == 10
    assert "Scar: Fatigued" in outcome.text


def test_a_heresy_registry_leaves_its_chapters_and_its_captor_behind():
    roster = stored_rosters("heresy")[0] | {"chapter_fought": 4, "new_rp": 2, "fruit": "Rearm"}
    held = next(unit for unit in roster["units"] if unit["characters"])["characters"][0]
    held |= {"state": "captured", "captor": 2, "captor_name": "The Sons"}
    table, outcome = arrive("heresy", roster)
    registry = table.roster(outcome.roster_id)
    assert (registry.chapter_fought, registry.new_rp, registry.fruit) == (0, 0, "")
    (captive,) = registry.members("captured", lambda unit: unit.name)
    assert (captive.character.captor, captive.character.captor_name) == (None, "The Sons")


def test_a_company_starts_its_planned_games_again():
    table, outcome = arrive("champions", stored_rosters("champions")[0] | {"games": 3})
    assert table.roster(outcome.roster_id).games == 0


def test_a_household_keeps_its_balance_and_gets_no_new_armoury():
    roster = stored_rosters("knights")[0]
    table, outcome = arrive("knights", roster)
    balance = sum(entry["points"] for entry in roster["statement"])
    assert table.roster(outcome.roster_id).armoury == balance


@pytest.mark.parametrize(
    ("key", "path", "value", "cause"),
    [
        ("crusade", "units.3.xp", 10_000, "has 10,000 XP and may have 9,999"),
        ("crusade", "units.0.points", -5, "roster.units.points is below 0"),
        ("crusade", "units.0.id", "u2", "the id u2 is there twice"),
        ("crusade", "units.0.name", "x" * 81, "longer than 80 letters"),
        ("crusade", "units.0.xp", "lots", "roster.units.0.xp is wrong"),
        ("crusade", "exp", 3, "roster.exp is wrong"),
        ("crusade", "own_counters", [{"name": "Glory", "value": 2_000_000}], "Glory is over"),
        ("heresy", "allegiance", "Squats", "not one of the four"),
        ("champions", "units.1.champion", True, "has to be the Champion"),
        ("champions", "units.0.skills", [{"name": "Nerve"}] * 4, "4 in Nerve and may have 3"),
        ("knights", "banners.0.type", "Tank", "no known type"),
        ("heresy", "units.0.characters.0.state", "captured", "a captive with no captor"),
        ("titans", "engines.0.engine_class", "warhound", "is not legal"),
        ("titans", "engines.1.weapons.carapace-l", "Havoc Rack", "on half of its carapace"),
    ],
)
def test_an_edited_file_is_held_to_the_rules(key, path, value, cause):
    with pytest.raises(Refusal, match=cause):
        arrive(key, edited(stored_rosters(key)[0], path.split("."), value))


@pytest.mark.parametrize(
    ("key", "path", "value", "told"),
    [
        ("crusade", "units.3.xp", 31, "31 XP, over the cap of 30"),
        ("crusade", "units.1.scars", [{"name": "Fatigued"}] * 4, "4 scars, over the cap of 3"),
        (
            "crusade",
            "units.3.honours",
            [{"kind": "Battle Trait", "rows": [{"name": "Grit"}]}] * 4,
            "4 honours, over the cap of 3",
        ),
        ("heresy", "units.0.characters.0.scars", [{"name": "Limp"}] * 7, "7 scars, over the cap"),
    ],
)
def test_what_a_list_or_an_organiser_put_over_a_cap_comes_in_and_is_told(key, path, value, told):
    _, outcome = arrive(key, edited(stored_rosters(key)[0], path.split("."), value))
    assert told in outcome.text and "❗ 1 figure over the game's caps" in outcome.news


@pytest.mark.parametrize(
    ("share", "cause"),
    [
        ({"xp": 10_000}, "10,000 XP"),
        ({"honours_owed": 9_999_999}, "9,999,999 honours owed"),
        ({"honours": [{"kind": "Battle Trait", "rows": [], "cp": 1}]}, "has no name"),
    ],
)
def test_what_a_dead_sergeant_left_with_is_held_to_a_cards_limits(share, cause):
    share = {"battles": 1, "xp": 1, "honours": [], "honours_owed": 0} | share
    sergeant = {"id": "u90", "name": "Vorr", "state": "dead", "left_with": share}
    with pytest.raises(Refusal, match=cause):
        arrive(
            "heresy", edited(stored_rosters("heresy")[0], ["units", 1, "characters"], [sergeant])
        )


def test_a_squads_dead_do_not_count_towards_its_twelve_characters():
    def squad_of(*states):
        held = [{"id": f"u{90 + n}", "name": "Vorr", "state": s} for n, s in enumerate(states)]
        return edited(stored_rosters("heresy")[0], ["units", 1, "characters"], held)

    table, _ = arrive("heresy", squad_of("dead", *["ready"] * 12))
    assert len(table.roster(1).units[1].characters) == 13
    with pytest.raises(Refusal, match="13 Characters and may have 12"):
        arrive("heresy", squad_of(*["ready"] * 13))


def test_a_file_of_endless_empty_entries_is_refused_before_each_is_found_wrong():
    with pytest.raises(Refusal, match="far more entries than one roster holds"):
        read_export(file_of("crusade", {"units": [{}] * 25_000}), SYSTEMS["crusade"])


def edited(roster, path, value):
    roster = inner = copy.deepcopy(roster)
    *outer, last = (int(step) if str(step).isdigit() else step for step in path)
    for step in outer:
        inner = inner[step]
    inner[last] = value
    return roster


def paths(held, path=()):
    """Every field, and the first two of any list."""
    steps = held if isinstance(held, dict) else range(min(2, len(held)))
    for step in steps:
        yield (*path, step)
        if isinstance(held[step], list | dict):
            yield from paths(held[step], (*path, step))


@pytest.mark.parametrize("key", GAMES)
def test_whatever_is_edited_the_file_is_refused_or_its_roster_works(key):
    system, roster, accepted = SYSTEMS[key], stored_rosters(key)[0], 0
    for path in paths(roster):
        for value in ("", "u99", "?" * 2_000, -1, 0, 9_999_999, 10**30, None, True, [], {}):
            try:
                table, outcome = arrive(key, edited(roster, path, value))
            except Refusal:
                continue
            accepted += 1
            game = table.game(outcome.roster_id)
            system.standing(game), system.owed(game), table.battle(outcome.roster_id, "Guest")
            for unit in system.units(game.roster):
                assert system.unit_sheet(table.game(game.roster_id, subject=unit.id)).title
    assert accepted


async def test_a_file_that_an_editor_saved_again_is_the_same_and_others_name_their_cause(club):
    await sample("champions").under_way(club)
    alice, carol = club.player("alice"), club.player("carol")
    file = await exported(alice)
    await alice.slash("campaign export")
    whole = club.file(alice.message, ".json")
    for data, cause in [
        (file[: len(file) // 2], "cut off or damaged"),
        (file.decode().encode("utf-16"), "UTF-8"),
        (whole, "a whole campaign"),
        (file.replace(b'"champions"', b'"heresy"'), "for Heresy"),
        (file.replace(b'"format": 1', b'"format": 99'), "newer Warclerk"),
        (file + b" " * 2**20, "over 1 MB"),
        (b"Kasrkin, 100", "reads no army lists"),
    ]:
        assert cause in (await carol.slash("roster import", file=("a.json", data))).refusal
    assert "already have" in (await alice.slash("roster import", file=("a.json", file))).refusal

    saved = json.dumps(json.loads(file), indent="\t", sort_keys=True).replace("\n", "\r\n")
    await carol.run("roster import", file=("a.txt", codecs.BOM_UTF8 + saved.encode()))
    assert (await carol.export())["units"] == (await alice.export())["units"]


def test_an_engine_goes_on_with_the_damage_of_a_mount_that_a_refit_has_emptied():
    warlord = engine("warlord", tail="Cannon Tail")
    warlord.damage.write("tail", Level.MAJOR)
    duel = Duel(warlord, mustered=False, lasting_damage=True)
    duel.do("edit", OURS, {"tail": []}, subject="u1")
    table, _ = arrive("titans", duel.roster(OURS).model_dump(mode="json"), lasting_damage=True)
    (arrived,) = table.roster(1).engines
    assert "tail" not in arrived.weapons and arrived.damage.level("tail") is Level.MAJOR
