"""A league through the bot: its rounds, its tables and its tie-breaks."""

import re
from importlib import resources
from itertools import combinations

from rules.season.packs import built_in
from tests.season.play.scenes import claim, fight, join, pack_file, report, season, table, void

TWO_PHASES = """
phase = [{ name = "Spring" }, { name = "Summer" }]
counter = [{ name = "Points" }, { name = "Paint", reset = true }]
award = [
  { counter = "Points", amount = { won = 3, draw = 1 } },
  { counter = "Paint", claim = "Unit painted", amount = 2 },
]
"""
BY_POINTS = 'score = [{ counter = "Points" }]\ntiebreak = [{ scores = "difference" }]\n'


def ready_made(name):
    return (f"{name}.toml", resources.files(built_in).joinpath(f"{name}.toml").read_bytes())


async def next_round(club):
    """The games of the preview, each with whether it is marked as a rematch, and the bye."""
    olive = await club.organiser.slash("organiser next-round")
    games = re.findall(r"^(\w) v (\w)( \(rematch\))?$", olive.text, re.M)
    bye = re.search(r"Bye: (\w)", olive.text)
    assert "✓" in (await olive.finish({"Change": "Looks right"})).text
    return {"".join(sorted(a + b)): bool(again) for a, b, again in games}, bye and bye[1]


def rows(player):
    """The standings on screen, as each name with its position and the lines under it."""
    parts = re.split(r"^(\d+)\. (.+)\n", player.text, flags=re.M)[1:]
    return {parts[at + 1]: (int(parts[at]), parts[at + 2]) for at in range(0, len(parts), 3)}


def points(player, counter="Points"):
    found = {name: re.search(rf"{counter}: (-?\d+)", row[1]) for name, row in rows(player).items()}
    return [(name, int(figure[1])) for name, figure in found.items()]


async def test_all_play_all_meets_everyone_once_marks_rematches_and_starts_again_each_phase(club):
    a, b, *_ = await season(club, pack_file(TWO_PHASES + BY_POINTS))
    await club.organiser.run("organiser settings", {"Change": "Pairing", "Pairing": "all-play"})
    everyone_once = {x + y: False for x, y in combinations("ABCD", 2)}
    assert {g: m for _ in range(3) for g, m in (await next_round(club))[0].items()} == everyone_once
    assert [*(await next_round(club))[0].values()] == [True, True]
    await fight(a, b)
    await club.organiser.run("organiser phase")
    assert {g: m for _ in range(3) for g, m in (await next_round(club))[0].items()} == everyone_once


async def test_a_late_joiner_meets_everyone_at_once_and_is_paid_for_no_missed_round(club):
    rules = 'settings = { Pairing = "all-play-all", bye_wins = true }\n'
    await season(club, pack_file(TWO_PHASES + BY_POINTS + rules))
    played = [await next_round(club)]
    await join(club.player("e"), "E")
    played += [await next_round(club) for _ in range(4)]
    assert {game for games, _ in played for game in games} == {
        x + y for x, y in combinations("ABCDE", 2)
    }
    assert not any(again for games, _ in played for again in games.values())
    assert dict(await table(club)) == {"A": 3, "B": 3, "C": 3, "D": 3, "E": 0}


async def test_by_the_standings_a_late_joiner_is_not_given_the_next_bye(club):
    await season(club, ready_made("league"))
    await next_round(club)
    await join(club.player("e"), "E")
    assert sorted([(await next_round(club))[1] for _ in range(4)]) == [*"ABCD"]


async def test_a_swap_that_makes_a_rematch_is_marked(club):
    a, _, c, _ = await season(club, ready_made("league"))
    await fight(a, c, result="draw")
    olive = await club.organiser.slash("organiser next-round")
    assert "rematch" not in olive.text
    (opponent,) = re.findall(r"^A v (\w)$", olive.text, re.M)
    await (await olive.tap("Swap two")).finish({"Swap": opponent, "With": "C"}, until="Looks right")
    assert re.findall(r".*rematch.*", olive.text) == ["A v C (rematch)"]


async def test_simple_league_parts_wins_by_their_margins_and_then_by_scores_for(club):
    a, b, c, d = await season(club, ready_made("league"))
    assert "Ties go by score difference, then scores for" in (
        await (await a.navigate("campaign show", "Rules", "How it scores")).all_pages()
    )
    await report(a, b, score="51-50")
    await report(c, d, score="80-10")
    shown = rows(await a.slash("campaign standings"))
    assert [(name, row[0]) for name, row in shown.items()] == [
        *zip("CABD", (1, 2, 3, 4), strict=True)
    ]
    for name, figure in {"C": "+70", "A": "+1", "B": "−1", "D": "−70"}.items():
        assert f"Tie-break: score difference {figure}\n" in shown[name][1]

    await void(club, 2)
    await report(c, d, score="61-60")
    shown = rows(await a.slash("campaign standings"))
    assert [*shown] == [*"CADB"]
    assert "Tie-break: score difference +1, then scores for 61\n" in shown["C"][1]

    await void(club, 3)
    shown = rows(await a.slash("campaign standings"))
    assert "Tie-break" not in shown["A"][1]
    assert [(name, row[0]) for name, row in shown.items()] == [
        *zip("ACDB", (1, 2, 2, 4), strict=True)
    ]


async def test_the_standings_of_this_phase_and_by_one_counter(club):
    a, b, c, d = await season(club, pack_file(TWO_PHASES + BY_POINTS))
    await fight(a, b, score="90-0")
    await fight(a, c)
    await claim(a, "Unit painted")
    await report(d, b, score="5-4")
    await club.organiser.run("organiser phase")
    await b.run("postbattle")
    await fight(b, a, score="20-10")
    await fight(c, d, score="40-10")
    await claim(d, "Unit painted")

    await d.slash("campaign standings")
    assert points(d) == [("A", 6), ("C", 3), ("D", 3), ("B", 3)]
    await d.tap("This phase")
    assert "Gained in Summer alone" in d.text and not d.screen.pictures
    assert points(d) == [("C", 3), ("B", 3), ("A", 0), ("D", 0)]
    assert "Points: 0 · 1 lost\nTie-break: score difference −10" in rows(d)["A"][1]
    await d.tap("Paint")
    assert points(d, "Paint") == [("D", 2), ("A", 0), ("B", 0), ("C", 0)]
    await d.tap("Share")
    assert "Gained in Summer alone" in club.posts("Standings by Paint")[0]

    await club.organiser.run("organiser phase")
    await d.navigate("campaign standings", "This phase")
    assert points(d) == [("C", 3), ("B", 3), ("A", 0), ("D", 0)]
    assert points(await d.tap("Whole campaign"))[0] == ("A", 6)


async def test_with_no_score_a_phase_goes_by_its_own_wins_and_a_removed_counter_is_refused(club):
    a, b, *_ = await season(club, pack_file(TWO_PHASES))
    await fight(a, b)
    await club.organiser.run("organiser phase")
    await fight(b, a)
    shown = rows(await a.navigate("campaign standings", "This phase"))
    assert (shown["B"][0], shown["A"][0]) == (1, 2) and "won" not in shown["A"][1]
    assert points(await b.navigate("campaign standings", "Points"))[:2] == [("A", 3), ("B", 3)]
    await club.organiser.run("organiser pack", file=pack_file(TWO_PHASES.partition("counter")[0]))
    assert "has been removed" in (await a.tap("Paint")).refusal


async def test_the_front_page_shows_the_race_that_a_phases_end_will_rank(club):
    sides = ("Guardians", "Guardians", "Despoilers", "Marauders")
    a, _, c, _ = await season(club, ready_made("nachmund"), *sides, system="crusade")
    site = {"Send BP to": "Praefectus Bastion"}
    await fight(c, a, {"Size": "Strike Force", **site}, site)
    race = "The race for BP\n1. Despoilers: 3\n2. Guardians: 1\n3. Marauders: 0"
    assert race in (await a.slash("campaign show")).text and "Guardians: 0" not in a.text
    assert [*rows(await a.slash("campaign standings"))][:2] == ["Despoilers", "Guardians"]

    await club.organiser.run("organiser phase")
    assert "Score\n1. Despoilers: 1" in (await a.slash("campaign show")).text
    assert "The race" not in a.text
    await fight(a, c, {"Size": "Strike Force", **site}, site)
    assert "Score\n1. Despoilers: 1" in (await a.slash("campaign show")).text
    assert "The race for BP\n1. Guardians: 3" in a.text
