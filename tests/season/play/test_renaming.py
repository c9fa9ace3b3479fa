"""A pack's parts keep all that they have when they are renamed or reordered."""

import json
import re
from itertools import count
from random import Random

import pytest
import tomli_w

from rules.engine.refusal import Refusal
from rules.season.ledger import current
from rules.season.ledger.records import Members
from tests.season.ledger.league import pack_of
from tests.season.play.scenes import (
    adjust,
    begin,
    card,
    claim,
    exported,
    fight,
    holders,
    join,
    pack_file,
    season,
    table,
)
from tests.season.play.test_setting_up import on_table

WAR = """alliances = ["Imperum", "Chaos"]
counter = [{ name = "Points", holder = "alliance" }]
place = [{ name = "Hive Primis" }, { name = "Docks", holder = "Imperum" }]
ask = [{ name = "Fought at", type = "place", shared = true }]
award = [
  { counter = "Points", amount = { won = 3, lost = 1 } },
  { take = "here", at = "Fought at", amount = { won = 1 } },
]
score = [{ counter = "Points" }]"""
SCORES = [("Imperum", 3), ("Chaos", 1)]


@pytest.fixture
async def war(club):
    """Imperum has won a battle, and holds both places."""
    a, b, *_ = await season(club, pack_file(WAR), "Imperum", "Chaos", "Imperum", "Chaos")
    await fight(a, b, {"Fought at": "Hive Primis"})
    return a, b


async def details(player, battle):
    return await (await player.tap("Details", player.club.card(battle))).all_pages()


async def download(club):
    olive = await club.organiser.navigate("organiser pack", "Download")
    return club.file(olive.message, ".toml").decode()


async def test_an_alliance_whose_spelling_is_corrected_keeps_its_points_places_and_players(
    club, olive, war
):
    await olive.run("organiser alliances", {"Alliances": "Imperium\nChaos", "Has": "Imperium"})
    assert "Imperum → Imperium" in club.posts()[-1] and "removes" not in club.posts()[-1]
    assert await table(club) == [("Imperium", 3), ("Chaos", 1)]
    assert await holders(club) == {"Hive Primis": "Imperium", "Docks": "Imperium"}
    assert "Imperium\nA, C" in (await war[0].navigate("campaign show", "Rules")).text
    assert "falls to Imperium" in card(club, 1) and "Imperum" not in card(club, 1)
    history = await (await war[0].slash("roster history")).all_pages()
    assert "Fights for Imperium" in history and "Imperum" not in history

    newcomer = await join(club.player("e"), "E", "Imperium")
    await olive.navigate("undo", "Undo")
    assert await table(club) == SCORES and "falls to Imperum" in card(club, 1)
    assert "Fights for Imperum" in (await newcomer.slash("roster history")).text


async def test_a_place_whose_spelling_is_corrected_keeps_its_holder_and_can_be_amended(
    club, olive, war
):
    await olive.run("organiser places", {"Places": "Docks\nHive Primus", "Has": "Hive Primus"})
    assert await holders(club) == {"Docks": "Imperum", "Hive Primus": "Imperum"}
    assert "Fought at: Hive Primus" in await details(war[0], 1)

    await olive.slash("organiser amend", battle=1, player=war[0])
    await olive.finish(until="Hive Primus")
    await olive.finish({"Fought at": "Docks"})
    assert await holders(club) == {"Docks": "Imperum"}


async def test_a_removal_says_what_was_held_and_a_namesake_starts_afresh(club, olive, war):
    await olive.slash("organiser alliances")
    await olive.finish({"Alliances": "Orks\nChaos", "Has": "No, remove it"}, until="Confirm")
    assert "With Imperum: 2 players, 3 Points, Hive Primis and Docks" in olive.text
    await olive.finish()
    await olive.run("organiser alliances", {"Alliances": "Orks\nChaos\nImperum"})
    assert await table(club) == [("Chaos", 1), ("Orks", 0), ("Imperum", 0)]
    assert await holders(club) == {}


async def test_a_new_part_inherits_nothing_with_a_name_that_another_gave_up(club, olive, war):
    text = WAR.replace('["Imperum",', '[{ name = "Empire", was = "Imperum" }, "Imperum",')
    text = text.replace('holder = "Imperum"', 'holder = "Empire"')
    await olive.run("organiser pack", file=pack_file(text))
    expected = [("Empire", 3), ("Chaos", 1), ("Imperum", 0)]
    assert await table(club) == expected

    again = pack_file(text.replace("won = 3", "won = 4"))
    await olive.run("organiser pack", {"Rename again": "No"}, file=again)
    assert await table(club) == expected


async def test_an_open_report_survives_a_swap_of_names(club, olive, war):
    a, b = war
    await (await begin(b, a)).finish({"Fought at": "Docks"}, until="Confirm")
    swapped = WAR.replace('"Hive Primis" }', '"Docks", was = "Hive Primis" }')
    swapped = swapped.replace('"Docks", holder', '"Hive Primis", was = "Docks", holder')
    await olive.run("organiser pack", file=pack_file(swapped))
    assert "Takes Hive Primis" in (await b.tap("Confirm")).text
    await b.tap("Confirm")
    assert await holders(club) == {"Docks": "Imperum", "Hive Primis": "Chaos"}


async def test_a_roster_named_after_an_alliance_keeps_its_name_in_history(club, olive, war):
    guard = await join(club.player("e"), "Imperum Guard", "Imperum")
    await adjust(club, "A player's alliance", {"Who": ["Imperum Guard"], "Fights for": "Chaos"})
    await olive.run("organiser alliances", {"Alliances": "Empire\nChaos", "Has": "Empire"})
    history = await (await guard.slash("campaign history")).all_pages()
    assert "Imperum Guard: Fights for Chaos.; What it earned for Empire" in history


_HOMES = 'place = [{ name = "Home", holder = "B" }, { name = "Away", holder = "Late" }]'


async def test_a_starting_holder_is_bound_once_to_one_roster(club, olive):
    a, b, c, _ = await season(club, pack_file(_HOMES))
    for player, name in [(b, "Second"), (a, "B"), (b, "Third"), (c, "Late"), (c, "Later")]:
        await (await player.navigate("roster show", "Rename")).finish({"Army name": name})
    assert await holders(club) == {"Home": "Third", "Away": "Later"}

    text = await download(club)
    assert 'holder = "Third"' in text
    await olive.run("organiser pack", file=("p.toml", text.replace('"Later"', '"D"').encode()))
    assert await holders(club) == {"Home": "Third", "Away": "D"}


async def test_a_table_can_be_added_once_a_counter_is_renamed(club, olive, war):
    await olive.run("organiser counters", {"Which counter": "Points", "Its name": "Glory"})
    new = {"Which": "A new table", "Its name": "Omens", "Omens": "Comet\nCrows"}
    await olive.run("organiser table", new)
    assert "Comet" in await download(club)
    assert await table(club) == SCORES


async def test_standings_by_wins_show_an_alliances_new_name(club, olive):
    a, *_ = await season(club, pack_file('alliances = ["Imperum"]'))
    await olive.run("organiser alliances", {"Alliances": "Imperium", "Has": "Imperium"})
    shown = await (await a.slash("campaign standings")).all_pages()
    assert "Imperium" in shown and "Imperum" not in shown


def test_a_roster_renamed_under_format_2_keeps_its_starting_place():
    campaign = on_table(pack_of(_HOMES))
    game = campaign.game()
    game.enrol(game.system.roster(name="Anew"))
    game.copies.opened["members"] = Members.load(1, '{"former_names": {"1": "b"}}')
    campaign.keep(game)
    assert current.ledger(campaign.game()).holders == {"Home": 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('place = [{ name = "A", was = "C" }, { name = "B", was = "c" }]', "keep it on one"),
        ('alliances = [{ name = "A", wos = "B" }]', "Alliance 1 .* unknown word “wos”"),
        ('counter = [{ name = "A", kept_as = "B" }]', "unknown word “kept_as”"),
    ],
)
def test_a_rename_that_makes_no_sense_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        pack_of(text)


# Any season

PARTS = {
    "alliances": ["red", "blue"],
    "counter": ["points", "grip"],
    "place": ["mill", "ford", "keep"],
    "ask": ["where", "painted", "brave"],
    "phase": ["dawn", "dusk"],
}
NAME = re.compile(r"Name\d+")


class Names:
    """What each part is called, by a word that the bot never sees."""

    def __init__(self):
        self.fresh = (f"Name{number}" for number in count(10))
        self.order = {word: [*parts] for word, parts in PARTS.items()}
        self.now = {part: next(self.fresh) for parts in PARTS.values() for part in parts}

    def __getitem__(self, part):
        return self.now[part]

    def plain(self, text):
        """The text with each present name turned into its part's word."""
        parts = {name: part for part, name in self.now.items()}
        return NAME.sub(lambda found: parts.get(found[0], found[0]), text)

    def file(self, were=None):
        n = self
        extra = {
            "grip": {"holder": "alliance", "per_place": True, "max": 5},
            "mill": {"holder": n["red"], "next_to": [n["ford"]]},
            "where": {"type": "place", "shared": True},
            "painted": {"type": "tick"},
            "brave": {"type": "tick"},
            "dusk": {"note": [{"alliance": n["blue"], "text": "Hold on."}]},
        }
        was = {part: {"was": name} for part, name in (were or {}).items()}
        pack = {
            word: [{"name": n[p], **extra.get(p, {}), **was.get(p, {})} for p in parts]
            for word, parts in self.order.items()
        }
        pack["award"] = [
            {"counter": n["points"], "amount": {"won": 3, "lost": 1}},
            {"counter": n["points"], "answers": {n["painted"]: True}, "first": 1},
            {"counter": n["points"], "amount": 7, "answers": {n["brave"]: True}},
            {"counter": n["points"], "answers": {n["where"]: n["keep"]}, "phases": [n["dawn"]]},
            {"counter": n["points"], "claim": "Story", "amount": 2, "first": 2},
            {"counter": n["grip"], "at": n["where"], "amount": {"won": 2}},
            {"counter": n["points"], "rank_by": n["grip"], "amount": [4]},
            {"take": "here", "at": n["where"], "amount": {"won": 1}},
        ]
        pack["score"] = [{"counter": n["points"]}, {"places": "any"}]
        return "pack.toml", tomli_w.dumps({"name": "Test", "system": "any", **pack}).encode()


async def rename_in_a_form(olive, names, word, dice):
    part = dice.choice(PARTS[word])
    old, new = names[part], next(names.fresh)
    names.now[part] = new
    if word == "counter":
        await olive.run("organiser counters", {"Which counter": old, "Its name": new})
        return
    if word != "phase":
        dice.shuffle(names.order[word])
    typed = "\n".join(names[one] for one in names.order[word])
    if word == "phase":
        await (await olive.navigate("organiser pack", "Phases")).finish(
            {"Phases": typed, "Has": new}
        )
    else:
        command = "alliances" if word == "alliances" else "places"
        await olive.run(f"organiser {command}", {command.title(): typed, "Has": new})


async def rename_in_a_file(olive, names, dice):
    """Swap two names, change one with `was` and one without, and reorder all but the phases."""
    swapped, told, untold = (PARTS[word] for word in dice.sample([*PARTS], 3))
    (one, other), told, untold = dice.sample(swapped, 2), dice.choice(told), dice.choice(untold)
    were = {part: names[part] for part in (one, other, told)}
    names.now |= {one: were[other], other: were[one]}
    names.now |= {told: next(names.fresh), untold: next(names.fresh)}
    for word in ("alliances", "counter", "place", "ask"):
        dice.shuffle(names.order[word])
    await olive.slash("organiser pack", file=names.file(were))
    again = {"Rename again": "Yes"} if "Rename again" in olive.text else {}
    assert "✓ Saved" in (await olive.finish({"Has": names[untold], **again})).text


async def play(club, seed, *, renaming):
    names, dice, changes = Names(), Random(seed), Random(seed)
    players = await season(club, names.file(), *[names["red"], names["blue"]] * 2)
    forms = ["alliances", "counter", "place", "phase"]
    changes.shuffle(forms)
    await claim(players[0], "Story")
    for battle, form in enumerate(forms, 1):
        ours, theirs = dice.sample([dice.choice(players[::2]), dice.choice(players[1::2])], 2)
        ticks = [names["painted"], names["brave"]][: dice.choice([1, 2])]
        where = names[dice.choice(PARTS["place"])]
        await fight(ours, theirs, {names["where"]: where, "Tick": ticks}, {"Tick": ticks[:1]})
        if battle == 3:
            await claim(players[0], "Story")
            assert "2 times a phase" in (await players[0].slash("campaign claim")).text
            await club.organiser.run("organiser phase")
        if renaming:
            await rename_in_a_form(club.organiser, names, form, changes)
            await rename_in_a_file(club.organiser, names, changes)
    return names, players[0]


async def seen(club, names, player):
    """The figures and holders, and each line about a part on a battle's card or its Details."""
    export = await exported(club)
    figures = json.loads(names.plain(json.dumps(export)))
    texts = [card(club, n) + "\n" + await details(player, n) for n in range(1, 5)]
    return export, {
        "standings": {row["name"]: row["score"] for row in figures["standings"]},
        "players": {row["name"]: row["score"] for row in figures["player_standings"]},
        "places": {place["name"]: place for place in figures["places"]},
        "members": figures["members"],
        "battles": [
            sorted(names.plain(line) for line in text.splitlines() if NAME.search(line))
            for text in texts
        ],
    }


@pytest.mark.parametrize("seed", range(3))
async def test_renaming_and_reordering_in_mid_season_changes_no_figure_or_holder(club, seed):
    quiet = club.another_server()
    _, expected = await seen(quiet, *await play(quiet, seed, renaming=False))
    names, player = await play(club, seed, renaming=True)
    export, found = await seen(club, names, player)
    assert found == expected

    shown = [json.dumps(export, ensure_ascii=False), await download(club)]
    for command in ("show", "standings", "map", "history"):
        shown.append(await (await player.slash(f"campaign {command}")).all_pages())
    shown.append(await (await player.slash("roster history")).all_pages())
    shown.append(await (await player.navigate("campaign standings", "Places")).all_pages())
    shown.append((await player.navigate("campaign show", "Rules", "How it scores")).text)
    for text in shown:
        without_the_renames = re.sub(r"Name\d+ → Name\d+|Name\d*…", "", text)
        assert not NAME.search(names.plain(without_the_renames)), text
