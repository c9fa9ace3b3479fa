"""A Crusade report that is corrected three games late."""

from tests.games.crusade.sample import founded


async def test_kills_go_from_one_to_six_and_bring_their_xp_and_leave_the_honour_owed(
    club, alice, bob, olive
):
    await founded(club)
    await olive.run("organiser table", {"Traits": "Keen\nSwift\nTough"}, name="traits")
    await alice.run("postbattle", {"Kills": {"Kasrkin": 1}}, opponent=bob, result="won")
    for _ in range(3):
        await (await alice.slash("postbattle", opponent=bob, result="lost")).tap("Another game")
        await alice.finish()
    olive.start_counting()
    await olive.run("organiser amend", {"Kills": {"Kasrkin": 6}}, battle=1)
    kasrkin = (await alice.export())["units"][4]
    assert (kasrkin["kills"], kasrkin["xp"]) == (6, 4 + 2)
    assert (kasrkin["honours"], kasrkin["honours_owed"]) == ([], 1)
    assert olive.taps == 13 and not club.posts("🎲"), "no correction shows future dice"
    post = club.post("amended")
    assert "Kasrkin: 4 → 6 XP, 1 → 6 kills; gains an honour to take" in club.read(post).text
    assert alice.id in club.pinged()[-1]
    club.load_dice(2)
    await (await alice.tap("Choose", post)).finish()
    assert (await alice.export())["units"][4]["honours"][0]["rows"][0]["name"] == "Swift"
