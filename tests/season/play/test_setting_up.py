"""An organiser builds, loads, copies and changes a pack."""

import pytest

from bot.cli import main
from rules.engine.refusal import Refusal
from rules.games.other import OTHER
from rules.season.ledger import current
from rules.season.ledger.records import Season
from rules.season.packs.models import ByResult
from tests.games.champions import sample
from tests.season.ledger.league import EXAMPLES, example
from tests.season.play.scenes import (
    card,
    claim,
    example_file,
    fight,
    holders,
    join,
    pack_file,
    read,
    report,
    season,
    table,
)
from tests.support.tabletop import Tabletop


async def test_the_usual_campaign_is_set_up_in_at_most_50_taps_with_no_file(club, olive):
    olive.start_counting()
    await club.start("crusade", answers={"Which rules": "Club"})
    await olive.run("organiser alliances", {"Alliances": "Imperium\nChaos"})
    await olive.run("organiser counters", {"Players may claim": "Unit painted: 1"})
    await olive.run("organiser places", {"Places": "Hive, Docks, Spire, Mines, Wastes, Shrine"})
    await olive.run("organiser phase", {"What do you": "Name", "Phases": "Landfall\nSiege\nRuin"})
    assert olive.taps <= 50

    a = await join(club.player("a"), "A", "Imperium", "crusade")
    b = await join(club.player("b"), "B", "Chaos", "crusade")
    await fight(a, b, {"Fought at": "Docks"})
    await claim(b, "Unit painted")
    assert await table(club) == [("Imperium", 3 + 1), ("Chaos", 1)]
    assert await holders(club) == {"Docks": "Imperium"}
    assert "Landfall (1 of 3)" in (await a.slash("campaign show")).text


async def test_a_campaign_is_created_on_a_built_in_pack(club, olive, alice):
    offered = await olive.suggestions("campaign create", "pack", system="crusade")
    assert {"Hex conquest", "Simple league", "Escalation league"} <= offered.keys()
    refused = await olive.slash("campaign create", name="W", system="other", pack="chess")
    assert "No pack here matches" in refused.refusal and not club.posts()
    await olive.slash("campaign create", name="W", system="crusade", pack=offered["Hex conquest"])
    await olive.finish({"Which rules": "Club"})
    await join(alice, "A", "Invaders", "crusade")
    assert dict(await table(club)) == {"Invaders": 4, "Defenders": 4}


async def test_a_pack_downloads_and_copies_to_the_same_campaign(club, olive):
    await club.start("crusade", "First", {"Which rules": "Club"})
    await olive.run("organiser pack", file=example_file("1-nachmund"))
    await olive.run("organiser table", {"Scenarios": "Loot\nRaid"}, name="scenarios")

    async def download():
        return club.file(
            (await (await olive.slash("organiser pack")).tap("Download")).message, ".toml"
        )

    first = await download()
    for name, command, options in [
        ("Second", "organiser pack", {"file": ("pack.toml", first)}),
        ("Third", "organiser settings", {"copy_from": "First"}),
    ]:
        await olive.run("organiser end")
        await club.start("crusade", name, {"Which rules": "Club"})
        await olive.run(command, **options)
        assert await download() == first


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (pack_file('counter = [{ name = "P", holdr = "unit" }]'), "did you mean “holder”"),
        (pack_file('award = [{ counter = "Glory" }]'), "Award 1 (Glory)"),
        (example_file("7-sierra"), "this campaign plays Kings of War Champions"),
        (("big.toml", b"#" * 300_000), "256 KB"),
    ],
    ids=["typo", "counter", "game", "size"],
)
async def test_a_bad_pack_is_refused_and_changes_nothing(club, olive, file, cause):
    await sample.founded(club)
    posts = club.posts()
    assert cause in (await olive.slash("organiser pack", file=file)).text
    assert club.posts() == posts and await read(club, current.pack) is None


async def test_another_pack_keeps_what_was_earned_and_names_first_what_it_removes(club, olive):
    a, b, *_ = await season(club, example_file("4-malvernis"))
    await fight(a, b, {"Planet": "Mythara"})
    await (await olive.slash("organiser pack")).tap("Simple league")
    assert olive.text.splitlines()[1:3] == ["❗ This removes", "Counters: Control"]
    await olive.finish()
    assert (await table(club))[0] == ("A", 3)
    await (await olive.slash("undo")).tap("Undo")
    assert "Control: 10" in (await a.slash("roster show")).text


_GOLD = """counter = [{ name = "Gold", start = 5 }]
award = [{ counter = "Gold", amount = { won = 3 } }, { counter = "Gold", margin_over = 9 }]
score = [{ counter = "Gold" }]
phase = [{ name = "Dawn" }, { name = "Dusk" }]"""


async def test_a_pack_loaded_again_tells_what_changed_and_what_that_does(club, olive):
    await club.start("other")
    await olive.run("organiser pack", file=pack_file(_GOLD))
    a, b = [await join(club.player(name), name) for name in "ab"]
    await report(a, b, score="2-1")
    await olive.run("organiser phase")
    edited = _GOLD.replace("start = 5", "start = 7").replace("Dusk", "Night")
    await olive.run("organiser pack", {"Has “Dusk”": "No"}, file=pack_file(edited))
    post = club.posts()[-1]
    assert "8 → 10" in post and "5 → 7" in post and "Dusk → Night" in post
    assert "starts at 7" in post and "After a battle" not in post


async def test_a_bye_that_counts_as_a_win_pays_what_a_win_does(league, olive):
    await olive.run("organiser pack", file=pack_file(_GOLD))
    await sample.join(league.player("cara"), "Elves", "Seer", ["Bows"])
    await olive.run("organiser next-round")
    assert "+3 Gold, now 8" in league.posts()[-1]
    assert [score for _, score in await table(league)] == [8, 5, 5]
    await (await olive.slash("undo")).tap("Undo")
    assert [score for _, score in await table(league)] == [5, 5, 5]


async def test_a_change_of_pack_is_not_undone_from_under_a_later_one(league, olive):
    await olive.run("organiser counters")
    await olive.run("organiser alliances", {"Alliances": "Red, Blue"})
    saved = olive.message
    await olive.run("organiser counters", {"Which": "A new", "Its name": "Glory"})
    assert "depends on “" in (await olive.tap("Undo", saved)).text


async def test_a_phase_changes_settings_shows_its_notes_and_can_be_undone(league, olive, alice):
    text = """phase = [
      { name = "Dawn", note = "Bring 500 points." },
      { name = "Dusk", note = "Bring 1,000 points.", settings = { games = 5 } },
    ]"""
    await olive.run("organiser pack", file=pack_file(text))
    assert "Dawn (1 of 2)\nBring 500 points." in (await alice.slash("campaign show")).text
    await olive.run("organiser phase")
    assert "Dusk opens\nBring 1,000 points.\nPlanned games: 3 → 5" in league.posts()[-1]
    assert "Dawn ends" in (await alice.slash("campaign history")).text
    await (await olive.slash("undo")).tap("Undo")
    shown = (await alice.slash("campaign show")).text
    assert "Dawn (1 of 2)" in shown and "Planned games: 3" in (await alice.tap("Rules")).text


def on_table(pack=None):
    table = Tabletop(OTHER)
    game = table.game()
    game.copies.opened["season"] = Season(pack=pack)
    table.keep(game)
    return table


def after(table, action, answers):
    table.do(action, 0, answers)
    return current.pack(table.game())


@pytest.mark.parametrize(
    ("line", "name", "amount", "first"),
    [
        ("Unit painted", "Unit painted", 1, None),
        ("Unit painted 2", "Unit painted", 2, None),
        ("Painting - 2 points", "Painting", 2, None),
        ("500 words: 3, twice a phase", "500 words", 3, 2),
        ("Story, 3 per phase", "Story", 1, 3),
        ("Story: 2, 3 a phase", "Story", 2, 3),
    ],
)
def test_a_claim_is_read_as_organisers_type_it(line, name, amount, first):
    award = after(on_table(), "counters", {"claims": line}).awards[-1]
    assert (award.claim, award.amount, award.first) == (name, amount, first)


@pytest.mark.parametrize(
    ("typed", "lost"), [("3/1/0", 0), ("3, 1, 0", 0), ("3-1-0", 0), ("3 / 1 / −1", -1)]
)
def test_what_results_pay_is_read_as_organisers_type_it(typed, lost):
    (award,) = after(on_table(), "counters", {"results": typed}).awards
    assert award.amount == ByResult(won=3, draw=1, lost=lost)


@pytest.mark.parametrize("name", ["1-nachmund", "3-ashes", "5-supernova", "8-kingdoms"])
def test_a_form_that_is_left_as_it_came_changes_nothing(name):
    pack = example(name).model_copy(update={"system": "any"})
    forms = [("counters", {"counter": counter.name}) for counter in pack.counters]
    forms += [(part, {}) for part in ("alliances", "places", "phases") if getattr(pack, part)]
    for action, answers in forms:
        with pytest.raises(Refusal, match="Nothing is different"):
            on_table(pack).do(action, 0, answers)


def test_removing_a_counter_or_the_places_takes_what_needs_them():
    table = on_table(example("4-malvernis"))
    with pytest.raises(Refusal, match="Control is kept at each place"):
        table.do("places", 0, {"ticks": ["remove"]})
    pack = after(table, "counters", {"counter": "Control", "ticks": ["remove"]})
    assert [question.name for question in pack.questions] == ["They had more territory"]
    assert after(table, "places", {"ticks": ["remove"]}).places == []


def test_a_renamed_phase_keeps_its_notes_by_alliance():
    pack = example("2-armageddon").model_copy(update={"system": "any"})
    phases = after(
        on_table(pack),
        "phases",
        {"phases": "Landing, Phase 2, Phase 3, Phase 4", "renamed/phases/Phase 1": "to Landing"},
    ).phases
    assert (phases[0].name, phases[0].note) == ("Landing", pack.phases[0].note)


def test_awards_follow_their_phases_when_those_are_reordered_or_removed():
    pack = example("1-nachmund").model_copy(update={"system": "any"})
    edited = after(
        on_table(pack),
        "phases",
        {"phases": "Prologue, Phase 1, Phase 3", "renamed/phases/Phase 2": "removed"},
    )
    ranked = [(award.phases, award.amount[0]) for award in edited.awards if award.rank_by]
    assert ranked == [([2], 2), ([3], 3)]


def test_check_pack_prints_the_preview_or_the_mistake(tmp_path, capsys):
    assert main(["check-pack", str(EXAMPLES / "1-nachmund.toml")]) == 0
    assert "Alliances\n  Guardians, Despoilers and Marauders" in capsys.readouterr().out
    (tmp_path / "bad.toml").write_text('name = "X"\nsystem = any\n')
    assert main(["check-pack", str(tmp_path / "bad.toml")]) == 1
    assert "Line 2" in capsys.readouterr().err


async def test_a_phase_that_has_begun_is_not_moved_and_those_to_come_are_reordered(club, olive):
    def phases(*names):
        return pack_file("phase = [" + ", ".join(f'{{ name = "{n}" }}' for n in names) + "]")

    a, b, *_ = await season(club, phases("Spring", "Summer", "Autumn"))
    await report(a, b)
    await olive.slash("organiser pack", file=phases("Prologue", "Spring", "Summer", "Autumn"))
    assert "Spring has begun as phase 1" in olive.text
    await olive.run("organiser pack", file=phases("Spring", "Autumn", "Summer"))
    assert "Spring" in card(club, 1)
