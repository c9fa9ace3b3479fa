import pytest

from tests.support import armies


@pytest.fixture
async def two(club, alice, bob):
    """In any other game, Alice has Reds and then Blues, and Bob has Greens."""
    await club.start("other")
    await armies.allow(club, 2)
    for player, name, unit in [
        (alice, "Reds", "Pikes"),
        (bob, "Greens", "Wolves"),
        (alice, "Blues", "Bows"),
    ]:
        await player.run("roster create", name=name)
        await player.slash("roster add")
        await (await player.tap(name) if name == "Blues" else player).finish({"Units": unit})
    return club
