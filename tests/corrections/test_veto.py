"""Whatever runs the past again is not saved if it adds a fault."""

import pytest

from rules.campaign.facts import Fault
from rules.corrections import audit
from tests.corrections.test_purchases import PRIZE, rp
from tests.season.play.scenes import begin, claim, fight, pack_file, season


@pytest.fixture
def forbid(monkeypatch):
    """Make it a fault to hold this many RP, as if the rules that gave them were wrong."""

    def forbid(amount):
        sound = audit.of_roster

        def of_roster(game, history):
            fault = Fault(game.roster.name, "has unlucky RP", "")
            return [*sound(game, history), *([fault] if game.roster.rp == amount else [])]

        monkeypatch.setattr(audit, "of_roster", of_roster)

    return forbid


async def test_a_ruling_that_adds_a_fault_is_refused(club, olive, forbid):
    a, b, *_ = await season(club, pack_file(PRIZE), system="crusade")
    await fight(a, b)
    await fight(a, b)
    forbid(6)
    await olive.slash("organiser void", battle=1)
    await olive.finish({"Ruling": "Void it", "Reason": "Checked"}, until="Confirm")
    assert "That would mean that A has unlucky RP" in (await olive.tap("Confirm")).refusal
    assert await rp(a, b) == [7, 7]


async def test_a_prize_that_would_add_a_fault_stays_and_the_late_report_stands(club, olive, forbid):
    a, b, c, d = await season(club, pack_file(PRIZE), system="crusade")
    await claim(a, "A story")
    await fight(c, d)
    await begin(c, b)
    await olive.run("organiser phase")
    forbid(5 + 2 + 2)
    club.expect_faults()
    await c.run("postbattle")
    assert "rule on the battle again" in club.posts("A prize moves")[-1]
    assert await rp(a, c) == [5 + 2, 5 + 2]


async def test_an_undo_with_nothing_after_it_is_not_audited(club, forbid):
    a, b, *_ = await season(club, pack_file(PRIZE), system="crusade")
    await fight(a, b)
    await a.run("crusade requisition", {"Which?": "Increase Supply"})
    forbid(6)
    club.expect_faults()
    assert "✓ Undone" in (await (await a.slash("undo")).tap("Undo")).text
