import pytest

from rules.lists import read_file, read_text
from tests.lists.samples import FIXTURES, PLAIN, as_json, pick, roster


@pytest.mark.parametrize(
    ("system", "game", "name"),
    [
        ("Warhammer 40,000 11th Edition", "40k", "Warhammer 40,000"),
        ("Warhammer 30,000 - The Horus Heresy", "heresy", "The Horus Heresy"),
        ("Horus Heresy 3rd Edition", "heresy", "The Horus Heresy"),
        ("Horus Heresy: Legions Imperialis", "other", "Horus Heresy: Legions Imperialis"),
        ("Warhammer 40,000: Kill Team", "other", "Warhammer 40,000: Kill Team"),
        ("Lantern Wars", "other", "Lantern Wars"),
        ("", "unknown", ""),
    ],
)
def test_a_file_is_for_the_game_system_that_it_names(system, game, name):
    army = read_file(as_json(roster(pick("Scouts", pts=60), gameSystemName=system)))
    assert (army.game, army.game_name) == (game, name)


@pytest.mark.parametrize(
    ("name", "game"),
    [
        *[(name, "40k") for name in ("app.txt", "app-french.txt", "app-german.txt")],
        *[(name, "40k") for name in ("battlescribe.txt", "new-recruit.txt", "tournament.txt")],
        *[("heresy.txt", "heresy"), ("typed.txt", "unknown"), ("spreadsheet.csv", "unknown")],
    ],
)
def test_an_export_shows_its_game_by_its_own_headings(name, game):
    assert read_file((FIXTURES / name).read_bytes()).game == game


@pytest.mark.parametrize(
    ("top", "game"),
    [
        ("Faction: Necrons", "40k"),
        ("My 40k list", "40k"),
        ("Horus Heresy, Tuesday", "heresy"),
        ("Lanterns\nRite of War: Night March", "heresy"),
        ("XV - Thousand Sons - Lanterns - [1315 pts]", "heresy"),
        ("Lanterns\nBattle Formation: Long Line\nBattleline:", "other"),
        ("Faction: Dark Angels", "unknown"),
        ("Death to the Orks", "unknown"),
        ("Kill Team Lantern", "unknown"),
        ("Horus Heresy veterans\nBattleline:", "40k"),
        ("Lanterns\nRite of War: Night March\nBattleline:", "unknown"),
    ],
)
def test_typed_text_has_a_game_only_where_it_leaves_no_doubt(top, game):
    assert read_text(f"{top}\n\n{PLAIN}").game == game
