"""The map: what it says of each place, and that no place hides another."""

import io
from itertools import combinations

import pytest
from PIL import Image

from bot.printing import map_layout, maps, races
from rules.season.ledger.records import NewHolder
from rules.season.packs.maps import hex_grid, hex_rings
from rules.season.packs.models import Pack, Place
from rules.season.standings import race
from rules.season.standings.atlas import atlas, labels
from tests.season.ledger.league import A, C, D, League, example

LONGEST = "#[W]$" * 16
RING = [Place(name=f"Site {n}", next_to=(f"Site {(n + 1) % 9}",)) for n in range(9)]
LOOSE = [Place(name=f"World {n}") for n in range(30)]
MAPS = {
    "100 hexes": hex_grid(10, 10),
    "397 hexes": hex_rings(11),
    "one place": [Place(name=LONGEST, kind=LONGEST)],
    "a far island": [*hex_grid(3, 3), Place(name=LONGEST, hex=(901, -77))],
    "linked sites": RING,
    "branching roads": [
        Place(name=f"{n}", next_to=(f"{n // 2}",) if n else ()) for n in range(120)
    ],
    "a bit of each": [*hex_grid(2, 2), *RING, Place(name="Moon", next_to=("A1",)), *LOOSE],
}


def league_on(places, *alliances):
    return League(Pack(name="Test", system="any", places=places, alliances=[*alliances]))


def hand(league, place, holder):
    league.enter(NewHolder(place=place, holder=holder))


def news(league, **when):
    return {s.place.name: s.news for s in atlas(league.ledger, **when).sites if s.news}


@pytest.mark.parametrize("shape", MAPS)
def test_every_place_is_on_the_board_and_clear_of_the_others(shape, tmp_path):
    spots = map_layout.spots(MAPS[shape])
    assert spots.keys() == {place.name for place in MAPS[shape]}
    assert all(s.width / 2 - 0.01 <= s.x <= 330.01 - s.width / 2 for s in spots.values())
    for a, b in combinations(spots.values(), 2):
        overlap = 0.74 if a.shape == b.shape == "hex" else 0.99
        assert abs(a.x - b.x) >= overlap * (a.width + b.width) / 2 or (
            abs(a.y - b.y) >= 0.99 * (a.height + b.height) / 2
        )
    league = league_on(MAPS[shape], LONGEST, "🔥")
    hand(league, MAPS[shape][-1].name, LONGEST)
    assert Image.open(io.BytesIO(maps.picture(tmp_path, atlas(league.ledger)))).width == 1026


def test_a_hundred_hexes_are_each_over_forty_points_wide_and_an_island_does_not_shrink_a_map():
    for shape in ("100 hexes", "a far island"):
        assert map_layout.spots(MAPS[shape])["A1"].width > 40


def test_each_link_of_sixty_sites_can_be_followed_since_it_passes_under_no_other_site():
    def neighbours(n):
        return tuple(f"{m}" for m in (n - 1 if n % 6 else -1, n - 6) if m >= 0)

    places = [Place(name=f"{n}", next_to=neighbours(n)) for n in range(60)]
    spots = map_layout.spots(places)
    for ends in map_layout.links(places):
        a, b = (spots[end] for end in ends)
        road = [(a.x + (b.x - a.x) * n / 10, a.y + (b.y - a.y) * n / 10) for n in range(11)]
        for spot in (spot for name, spot in spots.items() if name not in ends):
            assert all(
                abs(x - spot.x) > spot.width / 2 or abs(y - spot.y) > spot.height / 2
                for x, y in road
            )
    assert spots == map_layout.spots(places), "a place stays where it is all season"


def test_a_ring_or_a_road_of_nine_sites_has_room_for_their_names():
    for places in (RING, [*RING[:8], Place(name="Site 8")]):
        assert map_layout.spots(places)["Site 0"].width > 60


def test_a_short_name_is_its_own_label_unless_it_could_be_taken_for_a_number():
    def labelled(*names):
        return [*labels([Place(name=name) for name in names]).values()]

    assert labelled("A10", "Terra", "B2") == ["A10", "2", "B2"]
    assert labelled("7", "3") == ["7", "3"]
    assert labelled("2", "Terra") == ["1", "2"]


def test_no_two_sides_share_initials():
    names = ["Red", "Rust", "The Red Hand", "red2", "🔥"]
    league = league_on(LOOSE, *names)
    for place, name in zip(LOOSE, names, strict=False):
        hand(league, place.name, name)
    assert [side.initials for side in atlas(league.ledger).held] == ["R", "Ru", "RH", "Re", "X"]


def test_the_news_is_the_last_three_handovers_or_the_whole_phase():
    league = league_on(hex_grid(2, 2), "Red", "Blue")
    for place, holder in [
        ("A1", "Red"),
        ("A2", "Red"),
        ("B1", "Red"),
        ("A2", "Blue"),
        ("B1", None),
    ]:
        hand(league, place, holder)
    recent = {"A2": "Blue took it from Red", "B1": "Red lost it"}
    assert news(league) == recent
    assert news(league, whole_phase=True) == {"A1": "Red took it", **recent}


@pytest.mark.parametrize(
    ("holders", "told"),
    [
        (["Red", "Blue"], "Blue took it from Red"),
        (["Red", "Blue", "Red"], "Red took it back from Blue"),
        (["Red", "Blue", "Green"], "Green took it from Blue, after Red lost it"),
        (["Red", None, "Green"], "Green took it, after Red lost it"),
        (["Red", "Blue", None], "Red and Blue lost it"),
    ],
)
def test_the_news_names_everyone_who_lost_a_place(holders, told):
    league = league_on(hex_grid(2, 2), "Red", "Blue", "Green")
    for holder in holders:
        hand(league, "A1", holder)
    assert news(league) == news(league, whole_phase=True) == {"A1": told}


def test_a_place_has_each_of_its_counters_with_the_one_that_holds_it_first():
    league = League(example("1-nachmund"), "Guardians", "Guardians", "Despoilers", "Marauders")
    league.change("BP", "Despoilers", 1, "Praefectus Bastion")
    league.change("Control Level", "Guardians", 3, "Praefectus Bastion")
    bastion = atlas(league.ledger).sites[0]
    figures = {c: {s.initials: n for s, n in by.items()} for c, by in bastion.figures.items()}
    assert [*figures.items()] == [("Control Level", {"G": 3}), ("BP", {"D": 1})]
    assert (bastion.title, bastion.holder.name) == ("1 · Praefectus Bastion", "Guardians")


def test_the_race_follows_the_packs_score_by_alliance(tmp_path):
    pack = """
        alliances = ["Red", "Blue"]
        counter = [{ name = "Glory", min = -9 }]
        award = [{ counter = "Glory", amount = { won = 3, lost = -2 } }]
        score = [{ counter = "Glory" }]
    """
    league = League(pack, "Red", "Red", "Blue", "Blue")
    league.play(C, A)
    league.end_phase()
    league.play(D, A)
    run = race.by_score(league.books(), league.ledger)
    assert run.runners == [("Blue", [0, 3, 3, 6]), ("Red", [0, -2, -2, -4])]
    assert (run.games, run.phase_ends) == ([0, 1, 1, 2], [2])
    assert races.picture(tmp_path, run, ["Red", "Blue"]).startswith(b"\x89PNG")
    looks = [runner["colour"] for runner in races.data(run, ["Red", "Blue"])["runners"]]
    assert looks == [1, 0], "an alliance has its colour on the map, whoever leads"
