"""A Crusade report that is corrected three games late."""

from tests.games.crusade.sample import founded


async def test_kills_go_from_one_to_six_and_bring_their_xp_and_honour(club, alice, bob, olive):
    await founded(club)
    await olive.run("organiser table", {"Traits": "Keen\nSwift\nTough"}, name="traits")
    await alice.run("postbattle", {"Kills": {"Kasrkin": 1}}, opponent=bob, result="won")
    for _ in range(3):
        await (await alice.slash("postbattle", opponent=bob, result="lost")).tap("Another game")
        await alice.finish()
    club.load_dice(2)
    olive.start_counting()
    await olive.run("organiser amend", {"Kills": {"Kasrkin": 6}}, battle=1)
    kasrkin = (await alice.export())["units"][4]
    assert (kasrkin["kills"], kasrkin["xp"]) == (6, 4 + 2)
    assert [honour["rows"][0]["name"] for honour in kasrkin["honours"]] == ["Swift"]
    assert olive.taps == 14
    assert "3 later entries worked out again" in club.posts("amended")[-1]
    assert club.posts("[2] → Swift"), "dice that are newly due are rolled in public"
