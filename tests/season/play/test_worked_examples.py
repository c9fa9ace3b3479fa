"""Eight real campaigns, each from its pack and through the bot."""

from collections import Counter
from importlib import resources

from rules.season.packs import built_in
from tests.season.play.scenes import (
    adjust,
    begin,
    card,
    claim,
    example_file,
    exported,
    fight,
    holders,
    season,
    table,
    values,
    void,
)


def built_in_file(name):
    return (f"{name}.toml", resources.files(built_in).joinpath(f"{name}.toml").read_bytes())


async def test_nachmund_ranks_each_site_by_battle_points(club, olive):
    sides = ("Guardians", "Guardians", "Despoilers", "Marauders")
    a, b, c, d = await season(club, built_in_file("nachmund"), *sides, system="crusade")
    sites = ["Praefectus Bastion", "Emperor's Voice Grand Battery"]
    bastion, battery, tower, port = sites = [*sites, "Tower of Murmuration", "Accrandor Spaceport"]

    def sent(bp, sap=0, to=""):
        return {"Send BP": bp} | ({"SAP earned": sap, "Send SAP": to} if sap else {})

    for first, second, size, result, ours, theirs in [
        (a, c, "Strike Force", "won", sent(bastion, 2, bastion), sent(bastion)),
        (d, b, "Incursion", "won", sent(tower, 1, tower), sent(tower)),
        (c, d, "Onslaught", "draw", sent(battery, 1, bastion), sent(port)),
        (c, b, "Strike Force", "won", sent(battery), sent(tower, 1, tower)),
        (a, d, "Onslaught", "won", sent(bastion), sent(battery, 1, port)),
        (b, c, "Incursion", "draw", sent(port), sent(port)),
    ]:
        await fight(first, second, {"Size": size} | ours, theirs, result=result)
    bp = [await values(club, "BP", site) for site in sites]
    assert bp == [[7, 1, 0], [0, 6, 2], [2, 0, 2], [2, 2, 3]]
    assert "Guardians\n+3 BP at Praefectus Bastion\n+2 SAP at Praefectus Bastion" in card(club, 1)
    assert "11 BP · 3 SAP" in (await a.slash("campaign standings")).text

    await olive.run("organiser phase")
    await adjust(club, "Control Level", {"Where": bastion, "To whom": ["Guardians"], "Add": 1})
    control = [await values(club, "Control Level", site) for site in sites]
    assert control == [[3, 1, 0], [0, 2, 1], [1, 0, 1], [0, 0, 2]]
    everything = await exported(club)
    scores = {row["name"]: row["score"] for row in everything["standings"]}
    assert scores == {"Guardians": 2, "Marauders": 1, "Despoilers": 1}
    assert everything["standings"][0]["name"] == "Guardians"
    assert [place["holder"] for place in everything["places"]] == ["Guardians", None, None, None]


async def test_armageddon_follows_its_tree_of_goals(club, olive):
    sides = ("Gatebreakers", "Gatebreakers", "Desecrators", "Marauders")
    a, b, c, d = await season(club, built_in_file("armageddon"), *sides, system="crusade")
    goals, sp, points = [], [], []
    for battles, result, met, agendas in [
        ([(a, c), (d, b)], "won", [], {a: 1, b: 1, c: 2}),
        ([(c, a), (b, d)], "won", [c, d], {d: 1}),
        ([(b, c)], "won", [b], {c: 1}),
        ([(a, d)], "draw", [], {a: 2, d: 2}),
    ]:
        shown = (await a.slash("campaign show")).text.splitlines()
        goals.append(
            [line.split(": ")[1] for line in shown if line.split(": ")[0] in sides if ": " in line]
        )
        for pair in battles:
            answers = [
                {"Agenda SP": agendas.get(p, 0)} | ({"Tick": ["Goal met"]} if p in met else {})
                for p in pair
            ]
            await fight(*pair, *answers, result=result)
        sp.append(await values(club, "SP"))
        await olive.run("organiser phase")
        points.append(await values(club, "Campaign points"))
    assert sp == [[7, 2, 5], [0, 5, 6], [5, 1, 0], [2, 0, 2]]
    assert points == [[1, 0, 0], [1, 0, 1], [2, 0, 1], [2, 0, 1]]
    assert goals == [
        ["Stabilising the Front", "Planetfall", "Drawn to the Fight"],
        ["Reclaim the Lost Hives", "Corrupt the Fire Wastes", "Escalation"],
        ["Light in the Dark", "The Dark Gods Demand", "Decapitation"],
        ["Shatter the Red Angel's Gate", "Warp Made Manifest", "Endless War"],
    ]
    await olive.run("organiser end")
    final = club.posts("final standings")[0]
    assert all(row in final for row in ("1. Gatebreakers", "2. Marauders", "3. Desecrators"))


async def test_ashes_is_a_tug_of_war(club):
    sides = ("Loyalists", "Loyalists", "Traitors", "Traitors")
    a, b, c, d = await season(club, example_file("3-ashes"), *sides)
    east, south = "Space 1,0", "Space 0,1"

    async def control():
        figures = [await values(club, "Control", p) for p in ("Terra", "Cthonia", east, south)]
        return [loyal - traitor for loyal, traitor in figures]

    async def after(first, second, game, at, also="", crushing=False, result="won"):
        answers = {"Fought at": at, "Game": game} | ({"Also move": also} if also else {})
        await fight(
            first, second, answers | ({"Crushing": "Yes"} if crushing else {}), result=result
        )
        return await control()

    assert await after(a, c, "Titanicus", "Terra", east, crushing=True) == [4, 0, 1, 0]
    assert await after(b, d, "Heresy", "Terra", south, crushing=True) == [6, 0, 1, 1]
    await after(c, b, "Heresy", "Terra", east)
    await adjust(club, "Control", {"Where": "Terra", "To whom": ["Loyalists"], "Add": 1})
    assert await control() == [5, 0, 0, 1]
    assert await after(d, a, "Armada", east, "Cthonia", crushing=True) == [5, -1, -3, 1]
    assert await after(c, a, "Imperialis", "Cthonia") == [5, -4, -3, 1]
    assert await after(b, d, "Heresy", "Cthonia", result="draw") == [5, -4, -3, 1]
    assert await table(club) == [("Traitors", 3), ("Loyalists", 2)]


async def test_malvernis_shares_each_planet_out(club, olive):
    a, b, c, d = await season(club, example_file("4-malvernis"))
    for who, share in [(["A", "B"], 30), (["C"], 10), (["D"], 20)]:
        answers = {"Where": "Sirephus", "To whom": who, "Add": share, "Reason": "The start"}
        await olive.run("organiser grant", {"Grant what": "Control"} | answers)
    await fight(c, a, {"Planet": "Sirephus", "They had more": "Yes"})
    assert await values(club, "Control", "Sirephus") == [30, 30, 20, 20]
    await fight(a, b, {"Planet": "Sirephus"})
    assert await values(club, "Control", "Sirephus") == [40, 20, 20, 20]
    await fight(c, d, {"Planet": "Mythara"}, result="draw")
    await fight(d, b, {"Planet": "Mythara"})
    await fight(d, c)
    assert await values(club, "Control", "Mythara") == [0, 0, 0, 20]
    await claim(b, "Painted a character")
    await claim(b, "Painted a unit")
    await claim(a, "Battle story")
    assert await table(club) == [("D", 9), ("A", 6), ("C", 6), ("B", 4)]


async def test_supernova_pays_for_playing_matches_and_paint(club, olive):
    a, b, c, d = await season(club, example_file("5-supernova"))
    for scores, winners in [(("91-24", "40-70"), (a, b)), (("50-62", "55-60"), (c, d))]:
        await fight(a, c, {"I was": "No"}, {"I was": "No"}, score=scores[0])
        await fight(b, d, {"I was": "No"}, {"I was": "No"}, score=scores[1])
        for player in winners:
            await claim(player, "Match won")
    for player in (a, d):
        await claim(player, "List painted")
    assert await values(club, "Points") == [5, 3, 3, 5]
    await olive.run("organiser phase")
    await fight(a, c, None, {"I was": "Yes"}, score="40-0")
    await fight(b, d, score="30-65")
    for player, what in [(a, "Match won"), (b, "Match won"), (b, "List"), (c, "List")]:
        await claim(player, what)
    assert await values(club, "Points") == [7, 7, 5, 6]


async def test_balecaster_takes_more_hexes_for_a_wider_win(club):
    a, b, c, d = await season(club, example_file("6-balecaster"), "Red", "Red", "Blue", "Green")
    for winner, loser, score, holdout, hexes, after in [
        (a, c, "70-45", "No", ["D2"], [17, 14, 9]),
        (c, b, "85-34", "No", ["D1", "D2", "C5"], [14, 17, 9]),
        (b, d, "80-40", "Yes", ["G2"], [15, 17, 8]),
        (d, c, "66-40", "No", ["F4", "F5"], [15, 15, 10]),
        (a, d, "90-30", "Yes", ["G3", "H1"], [17, 15, 8]),
    ]:
        await begin(winner, loser, score=score)
        await winner.finish({"Holdout": holdout, "Take which": hexes})
        await loser.run("postbattle")
        held = Counter((await holders(club)).values())
        assert [held["Red"], held["Blue"], held["Green"]] == after
    assert "🚩 G3 falls to Red, from Green" in card(club, 5)


async def test_sierra_pays_for_two_battles_and_one_story_a_chapter(club, olive):
    players = a, b, c, d = await season(club, example_file("7-sierra"), system="heresy")

    async def fight_for_two_marks(winner, loser):
        club.load_dice(2)
        await fight(winner, loser)

    async def rp():
        return [(await player.export())["rp"] for player in players]

    await olive.run("organiser phase")
    assert "→ 2,250" in club.posts("Chapter 1 ends")[0]
    await fight_for_two_marks(a, b)
    assert await rp() == [6, 6, 5, 5]
    await fight_for_two_marks(c, a)
    assert await rp() == [7, 6, 6, 5]
    await fight(a, d)
    assert await rp() == [7, 6, 6, 6]
    assert "No RP after 2 battles" in card(club, 3) and "Fruit" not in card(club, 3)
    assert (await a.export())["units"][0]["xp"] == 2
    await fight_for_two_marks(b, c)
    assert await rp() == [7, 7, 7, 6]
    await claim(d, "Story", {"Words": "1,200"})
    assert await rp() == [7, 7, 7, 8]
    await (await d.slash("campaign claim")).tap("Story")
    assert "“Story” pays once a phase" in d.text
    await olive.run("organiser phase")
    assert "→ 2,750" in club.posts("Chapter 2 ends")[0]
    await fight_for_two_marks(b, a)
    assert await rp() == [8, 8, 7, 8]
    assert {(await player.export())["supply_limit"] for player in players} == {2_750}
    await void(club, 1)
    assert {(await player.export())["supply_limit"] for player in players} == {2_750}


async def test_kingdoms_scores_settlements_armies_and_might(club):
    a, b, c, d = await season(club, example_file("8-kingdoms"))
    assert dict(await table(club)) == dict.fromkeys("ABCD", 14)
    await fight(a, b, {"Hex": "B's north village"})
    await fight(c, d, {"Hex": "D's city", "Conceded": "Yes"})
    await fight(b, a, {"Hex": "A's fortress"})
    await fight(d, c, {"Hex": "C's north village"}, result="draw")
    await fight(d, a, {"Hex": "D's south village"})
    await adjust(club, "Armies", {"To whom": ["A", "C", "D"], "Add": 1})
    assert await table(club) == [("C", 21), ("A", 19), ("D", 18), ("B", 16)]
    assert await values(club, "Strategies") == [2, 1, 0, 0]
