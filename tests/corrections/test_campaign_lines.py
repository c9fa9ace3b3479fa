"""What a correction says of a pack's figures."""

from tests.season.play.scenes import fight, pack_file, season, void


async def test_units_of_one_name_in_two_rosters_are_each_told(club):
    pack = """
    counter = [{ name = "Glory", holder = "unit" }]
    award = [{ counter = "Glory", amount = { won = 3, lost = 1 } }]
    """
    a, b, *_ = await season(club, pack_file(pack), system="other")
    for player in (a, b):
        await player.run("roster import", file=("list.txt", b"Line Squad, 100"))
    await fight(a, b, {"Glory": ["Line Squad"]}, {"Glory": ["Line Squad"]})
    await void(club, 1)
    told = club.posts("The campaign")[-1]
    assert "Line Squad: 3 → 0 Glory\nLine Squad: 1 → 0 Glory" in told


async def test_a_score_that_counts_a_threshold_is_told_beside_its_counter(club):
    pack = """
    place = [{ name = "Ford" }]
    counter = [{ name = "Sway", per_place = true }]
    ask = [{ name = "Where", type = "place", shared = true }]
    award = [{ counter = "Sway", at = "Where", amount = { won = 3 } }]
    score = [{ counter = "Sway", at_least = 2 }]
    """
    a, b, *_ = await season(club, pack_file(pack))
    await fight(a, b, {"Where": "Ford"})
    await void(club, 1)
    assert "A: 3 → 0 Sway at Ford, score 1 → 0" in club.posts("The campaign")[-1]
