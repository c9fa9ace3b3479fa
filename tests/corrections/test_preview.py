"""A correction's preview and post have one line for each thing that changes."""

from tests.support import showcase

_LINES_A_SCREEN = 620 // 22


async def test_the_void_of_the_demos_first_battle_fits_two_phone_screens(club, olive):
    await showcase.under_way(club)
    await (await olive.slash("organiser void", battle=1)).fill({"Ruling": "Void", "Reason": "No"})
    assert olive.screen.phone_lines <= 2 * _LINES_A_SCREEN - 8, "with room for gaps and buttons"
    assert "units lose 1 XP" in olive.text and "Ash Walkers" not in olive.text
    assert "D2 is now held by" in olive.text
    assert "Ash Walkers: 2 → 1 XP" in await (await olive.tap("Details")).all_pages()
    await olive.tap("Confirm")
    post = club.post("Battle 1: ruling")
    assert "units lose 1 XP" in club.read(post).text
    assert "Ash Walkers: 2 → 1 XP" in await (await olive.tap("Details", post)).all_pages()
