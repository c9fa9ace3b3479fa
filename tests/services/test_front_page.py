"""`/campaign show`, and looking at a campaign from another channel."""

from tests.games.champions.sample import CARDINAL, join
from tests.support import showcase


async def test_the_front_page_has_the_leaders_the_latest_results_and_your_next_game(club, alice):
    await showcase.under_way(club)
    text = (await alice.slash("campaign show")).text
    assert (
        text.index("Ash has fallen") < text.index("1. Defenders: 8") < text.index("2. Invaders: 6")
    )
    assert text.index("beat The Hollow Brood 66-51") < text.index("beat The Grey Wardens 80-38")
    assert "72-45" not in text and "Starting RP" not in text
    assert text.index("Latest results") < text.index("You owe") < text.index("Play ")
    assert {"Report", "Standings", "Map", "Chronicle", "Rules"} <= {*alice.screen.labels}
    assert "Organised by olive" in text
    assert "Play The Grey Wardens" not in text, "a rematch is better than fighting a team-mate"


async def test_any_army_and_the_rules_in_force_are_a_tap_away(club, alice):
    await showcase.under_way(club)
    await (await alice.slash("campaign show")).tap("The Grey Wardens")
    assert "Brother Ansgar" in alice.text
    rules = await (await (await alice.slash("campaign show")).tap("Rules")).all_pages()
    assert "Starting RP: 5" in rules and "Varro's 9th, The Grey Wardens" in rules


async def test_a_big_club_keeps_its_front_page_short(league, alice, olive):
    for number in range(10):
        await join(league.player(f"p{number}"), f"Host {number}", "Lord", ["Spears"])
    await olive.run("organiser next-round")
    await alice.slash("campaign show")
    assert alice.screen.phone_lines < 30
    assert "Host 7" in await (await alice.tap("Who owes what")).all_pages()


async def test_someone_with_two_campaigns_picks_one(league, alice, bob, olive):
    for name in ("summer", "chat"):
        channel = league.guild.create_text_channel(name)
        alice.channel = bob.channel = olive.channel = channel
        if name == "summer":
            await league.start("champions", "Summer League")
            await join(alice, "Summer Host", *CARDINAL[1:])

    for command in ("campaign show", "campaign standings", "roster show"):
        await (await alice.slash(command)).tap("Summer League")
        assert "Winter" not in alice.text and "Summer" in alice.text
    assert "Winter League" in (await olive.slash("help")).screen.labels
    assert "Winter League" in (await bob.slash("campaign show")).text
    await (await alice.slash("roster show", player=bob)).tap("Winter League")
    assert "Ironwatch" in alice.text
    assert "no campaign in this channel" in (await alice.slash("roster add")).refusal
