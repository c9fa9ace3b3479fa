"""Changing the past gives the season in which it was always so."""

from random import Random

import pytest

from rules.season.ledger.scores import standings
from tests.season.ledger.league import GUEST, League, pack_of

PLACES, SIDES = ["Mill", "Ford", "Keep"], ["Red", "Blue", "Green"]
EVERYTHING = """
alliances = ["Red", "Blue", "Green"]
place = [{ name = "Mill", holder = "Red" }, { name = "Ford" }, { name = "Keep" }]
counter = [
  { name = "Points", start = 1, max = 9 },
  { name = "BP", holder = "alliance", per_place = true, reset = true },
  { name = "Control", holder = "alliance", per_place = true, holds_at = 2, max = 4 },
  { name = "Front", holder = "alliance", per_place = true, tug = true, max = 3 },
  { name = "Share", per_place = true, pool = 10 },
]
ask = [{ name = "Where", type = "place", shared = true }, { name = "Send", type = "place" }]
award = [
  { counter = "Points", amount = { won = 3, draw = 1, lost = -1 }, first = 2 },
  { counter = "Points", claim = "Paint" },
  { counter = "BP", at = "Send", amount = { won = 3, draw = 2, lost = 1 } },
  { counter = "Front", at = "Where", amount = { won = 2 } },
  { counter = "Share", at = "Where", amount = { won = 4 } },
  { counter = "Control", rank_by = "BP", amount = [2, 1] },
  { take = "here", at = "Where", margin_over = 30 },
  { take = "pick", margin_over = 10, first = 1 },
]
score = [{ counter = "Points" }, { places = "any", worth = 2 }, { counter = "Front", at_least = 2 }]
tiebreak = [{ counter = "Share" }, { counter = "Control" }]
"""
PACK = pack_of(EVERYTHING)


def outcome(dice):
    score = (dice.randrange(0, 70, 10), dice.randrange(0, 70, 10))
    return {"score": score, "winner": None if score[0] == score[1] else int(score[1] > score[0])}


def script(dice):
    """A season's events. Reports come late, out of order, or never."""
    events, owed = [], []
    for battle in range(12):
        a, b, c, d = dice.sample(range(1, 7), 4)
        teams = dice.choice([([a], [b]), ([a], [b]), ([a, c], [b, d]), ([a], [GUEST])])
        events.append(("result", battle, teams, outcome(dice), dice.choice(PLACES)))
        owed += [(battle, roster) for team in teams for roster in team if roster]
        dice.shuffle(owed)
        while owed and dice.random() < 0.75:
            events.append(("report", *owed.pop(), dice.choice(PLACES), dice.choice(PLACES)))
        other = [("end_phase",), ("claim", a, "Paint"), ("join", a, dice.choice(SIDES))]
        events.append(dice.choice(other))
    return events


def played(events):
    league, battles = League(PACK, *SIDES, *SIDES), {}
    for what, *details in events:
        if what == "result":
            battle, teams, result, where = details
            battles[battle] = league.result(*teams, **result), {"Where": where}
        elif what == "report":
            battle, roster, send, pick = details
            header, shared = battles[battle]
            league.report(header, roster, {"Send": send}, shared=shared, picks=[pick])
        else:
            getattr(league, what)(*details)
    return league


def state(league):
    ledger = league.ledger
    figures = [ledger.figures(c, place) for c in PACK.counters for place in ["", *PLACES]]
    tables = [standings(ledger, level) for level in ("alliance", "roster")]
    return tables, ledger.holders, figures, ledger.leader


def about(battle, event):
    return event[0] in ("result", "report") and event[1] == battle


@pytest.mark.parametrize("seed", range(25))
def test_a_void_gives_the_season_in_which_it_was_never_played(seed):
    dice = Random(seed)
    events = script(dice)
    league, battle = played(events), dice.choice([e[1] for e in events if e[0] == "report"])
    before = state(league)
    league.battles[battle].status = "void"
    assert state(league) == state(played([e for e in events if not about(battle, e)]))
    league.battles[battle].status = "played"
    assert state(league) == before


@pytest.mark.parametrize("seed", range(25))
def test_a_changed_result_and_report_give_the_season_in_which_they_were_so(seed):
    dice = Random(seed)
    events = script(dice)
    league, result = played(events), outcome(dice)
    at = dice.choice([at for at, event in enumerate(events) if event[0] == "report"])
    _, battle, roster, _, _ = events[at]
    header = league.battles[battle]
    header.winner, header.score = result["winner"], result["score"]
    league.report(header, roster, {"Send": "Keep"}, picks=["Ford"])

    events[at] = ("report", battle, roster, "Keep", "Ford")
    events = [(*e[:3], result, e[4]) if e[:2] == ("result", battle) else e for e in events]
    assert state(league) == state(played(events))
