"""Reports that come out of order."""

from tests.games.knights.sample import founded


async def test_knights_lost_in_an_earlier_battle_reported_later_are_not_salvaged_again(
    club, alice, bob
):
    await founded(club)
    await bob.slash("postbattle", opponent=club.player("sam"), result="lost")
    await bob.tap("Play as a guest")
    await alice.slash("postbattle", opponent=bob, result="won")
    await bob.run("postbattle", {"Your units destroyed outright": ["Scales"]})

    await (await alice.slash("postbattle")).fill({"Who had active": "Only my side"})
    await alice.tap("Continue")
    wrecks = [option["label"] for question in alice.screen.questions for option in question.options]
    assert "Fangs" in str(wrecks) and "Scales" not in str(wrecks)
