import re
from pathlib import Path

import pytest

from rules.engine.refusal import Refusal
from rules.engine.tables import parse_rows
from rules.games.crusade import CRUSADE
from rules.games.heresy import HERESY
from rules.games.registry import SYSTEMS
from rules.season.ledger.books import Books
from rules.season.ledger.fold import fold
from rules.season.ledger.records import Season
from rules.season.ledger.totals import Earner
from rules.season.packs import asking, files, game_rules, maps
from rules.season.packs.built_in import built_in
from rules.season.packs.checking import checked, load
from rules.season.packs.preview import preview
from rules.season.packs.removals import removals
from rules.season.play.places import on_offer
from tests.season.ledger.league import EXAMPLES, example, pack_of

BOOK = """
requisitions_off = ["fresh recruits"]
counter = [{ name = "Fragments" }]
requisition = [{ name = "Nodal Map", cost = 20, counter = "fragments" }, { name = "Hero" }]
settings = { "RP Cap" = 12, relic_bearers = "characters" }
phase = [{ name = "One" }, { name = "Two", settings = { starting_supply = 1500 } }]

[tables]
scenarios = '''
1-3 Ambush: Deploy second
4-6 Raid
'''
"Relics: Antiquity" = ["Sigil", { row = "Shard", keywords = ["Psyker"] }]
Behemoths = { beside = "traits", keywords = ["Monster", "Walker"], without = ["Character"], rows = ["Stomp"] }
"""  # noqa: E501


def book():
    return load(f'name = "Book"\nsystem = "crusade"\n{BOOK}'.encode(), CRUSADE)


def lines(pack):
    return {block.heading: block.lines for block in preview(pack, CRUSADE)}


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.toml")), ids=lambda file: file.stem)
def test_a_download_loads_to_the_same_pack(file):
    system = HERESY if "sierra" in file.name else CRUSADE
    pack = load(file.read_bytes(), system)
    assert load(files.write(pack), system) == pack
    assert preview(pack, system)[0].heading == pack.name


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_built_in_packs_suit_every_game(system):
    packs = {one.id: checked(one.pack, system) for one in built_in(system.key)}
    assert {"league", "escalation", "conquest"} <= set(packs)
    played = game_rules.as_played(packs["league"], system, system.settings(), {})
    assert load(files.write(played), system) == played


def test_the_packs_in_the_reference_load():
    page = (Path(__file__).parents[3] / "docs" / "packs.md").read_text("utf-8")
    texts = re.findall(r"```toml\n(.*?)```", page, re.S)
    assert texts
    for text in texts:
        head = "" if text.startswith("name") else 'name = "Part"\nsystem = "crusade"\n'
        load((head + text).encode(), CRUSADE)


@pytest.mark.parametrize("ending", ["\r\n", "\r"], ids=["windows", "old mac"])
def test_a_file_reads_the_same_whatever_saved_it(ending):
    text = (EXAMPLES / "1-nachmund.toml").read_text("utf-8").replace("\n", ending)
    assert load(text.encode("utf-8-sig"), CRUSADE) == example("1-nachmund")


def test_names_and_words_match_whatever_their_case():
    pack = pack_of("""
        Phase = [{ Name = "Dawn" }, { name = "Dusk" }]
        counter = [{ name = " Élan ", holder = "Roster" }]
        ask = [{ name = "Size", type = "CHOICE", options = ["Small", "Large"] }]
        award = [{ counter = "elan", answers = { SIZE = "large" }, phases = ["dusk"] }]""")
    [award] = pack.awards
    assert (award.counter, award.answers, award.phases) == ("Élan", {"Size": "Large"}, [2])


def test_a_pack_sets_the_games_rules():
    pack = book()
    assert pack.settings == {"rp_cap": 12, "relic_bearers": "Characters"}
    assert pack.requisitions_off == ["Fresh Recruits"]
    assert [(r.cost, r.counter) for r in pack.requisitions] == [(20, "Fragments"), (None, "RP")]
    tables = game_rules.replaced_tables(pack)
    assert list(tables) == ["scenarios", "relics-antiquity"]
    assert [(row.low, row.high) for row in tables["scenarios"]] == [(1, 3), (4, 6)]
    assert [table.numbered for table in pack.tables.values()] == [True, False, False]


def test_tables_and_rows_say_who_may_take_them():
    _, relics, behemoths = book().tables.values()
    assert [row.who.allows(["Character"]) for row in relics.parsed] == [True, False]
    assert [row.who.allows(["psyker"]) for row in relics.parsed] == [True, True]
    assert behemoths.who.allows(["Walker"]) and not behemoths.who.allows(["Walker", "Character"])


def test_a_download_has_the_rules_and_tables_as_they_are_played():
    pack = book()
    settings = game_rules.changed_settings(
        CRUSADE.settings(), {"rp_cap": 7, "starting_supply": 1500}
    )
    tables = game_rules.replaced_tables(pack)
    tables["relics-antiquity"] = list(parse_rows("Shard [for Psyker] [2]: Shines\nCloak"))
    played = game_rules.as_played(pack, CRUSADE, settings, tables)
    again = load(files.write(played), CRUSADE)
    assert again == played and game_rules.replaced_tables(again) == tables
    assert (again.settings["rp_cap"], again.settings["starting_supply"]) == (7, 1000)
    assert [row.who.allows([]) for row in again.tables["relics-antiquity"].parsed] == [False, True]


def test_the_preview_says_what_a_pack_does():
    said = lines(example("1-nachmund"))
    assert said["After a battle"][0] == (
        "• BP at “Send BP to”: +2 for a win, +2 for a draw and +1 for a loss, "
        "if “Size” is Incursion"
    )
    assert said["As a phase ends"][0] == (
        "• Control Level: +2 for 1st and +1 for 2nd in BP, in Phase 1, at each place"
    )
    assert lines(book())["Tables"][2] == (
        "Behemoths: 1 row, for Monster or Walker, not for Character, rolled evenly"
    )


def test_the_preview_shows_what_an_organiser_may_not_have_meant():
    said = lines(
        pack_of("""
        alliances = ["Red, Blue"]
        place = [{ name = "Hub", next_to = ["Farm"] }, { name = "Farm" }, { name = "Isle" }]
        counter = [{ name = "Fame" }]
        ask = [{ name = "Fled?", type = "tick" }]
        award = [{ counter = "Fame", amount = 3 }, { counter = "Fame", amount = { lost = -5 } }]""")
    )
    assert said["Alliances"] == ["Only one: Red, Blue"]
    assert said["Places"][-1] == "Next to no other: Isle"
    assert said["Counters"] == ["• Fame: for each player; never below 0"]
    assert said["Questions"] == ["• Fled? a tick"]
    assert said["After a battle"][0] == "• +3 Fame, whatever the result"


def test_what_a_pack_would_remove_is_named():
    old = pack_of('alliances = ["Red", "Blue"]\ncounter = [{ name = "Gold" }, { name = "Fame" }]')
    new = pack_of('alliances = ["RED"]\ncounter = [{ name = "Fame", holder = "alliance" }]')
    assert removals(old, new, CRUSADE) == [
        "Alliances: Blue",
        "Counters: Gold",
        "What each roster has of Fame, which is kept another way",
    ]
    assert removals(old, old, CRUSADE) == []


def test_a_report_asks_only_what_could_pay():
    def names(questions):
        return [question.name for question in questions]

    ashes, tree, sierra = example("3-ashes"), example("2-armageddon"), example("7-sierra", HERESY)
    assert names(asking.shared_questions(ashes, 1)) == ["Game", "Fought at"]
    assert names(asking.own_questions(ashes, 1, "won")) == ["Crushing win", "Also move"]
    assert asking.own_questions(ashes, 1, "lost") == asking.own_questions(sierra, 1, "won") == []
    assert [len(asking.own_questions(tree, phase, "lost")) for phase in (1, 2)] == [1, 2]
    assert names(asking.claim_questions(sierra, 1, "Story")) == ["Words"]
    assert asking.needs_score(example("6-balecaster"), 1) and not asking.needs_score(ashes, 1)


def test_a_place_question_keeps_to_its_kind_and_neighbours():
    pack = pack_of("""
        place = [
          { name = "Hub", next_to = ["Farm"] }, { name = "Farm", kind = "soft" },
          { name = "Fort", kind = "hard", next_to = ["hub"] }, { name = "Far", kind = "soft" },
        ]
        ask = [
          { name = "Raid", type = "place", kind = "Soft", next_to = "from" },
          { name = "From", type = "place" },
        ]""")
    start, raid = asking.own_questions(pack, 1, "won")
    ledger = fold(Books(Season(pack=pack)))

    def offered(question, answers):
        places = on_offer(ledger, question, Earner())
        return asking.next_to_its_anchor(pack, question, answers, places)

    assert len(offered(start, {})) == 4
    assert offered(raid, {"From": "Hub"}) == ["Farm"]
    ledger.kinds["Fort"] = "soft"
    assert offered(raid, {"From": "Hub"}) == ["Farm", "Fort"]
    assert offered(raid, {"From": ""}) == []


def test_hex_maps_have_short_names_and_six_neighbours():
    assert maps.adjoining(maps.hex_grid(4, 3), ["B2"]) == ["A2", "A3", "B1", "B3", "C2", "C3"]
    assert maps.adjoining(maps.hex_grid(4, 3), ["A1"]) == ["A2", "B1"]
    assert [len(maps.hex_rings(rings)) for rings in (1, 4, 11)] == [7, 61, 397]
    with pytest.raises(Refusal, match="500 hexes"):
        maps.hex_grid(26, 20)
