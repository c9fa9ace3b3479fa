"""The Armoury against its statement, over random campaigns."""

import random
import re

import pytest

from rules.engine.refusal import Refusal
from rules.games.knights.data.catalogue import BANNER_TYPES, CATALOGUE
from rules.games.knights.roster import armoury
from tests.games.knights.scenes import campaign, household, report, seneschal, titan


def _random_step(table, rng):
    roster = table.roster(1)
    unit = rng.choice([*roster.units, None])
    kind = rng.choice([*CATALOGUE, *BANNER_TYPES])
    step = rng.choice(["add", "add", "refill", "edit", "remove", "repair", "battle"])
    if step == "add" or unit is None:
        return table.do("add", 1, {"type": kind.name})
    if step == "edit":
        key = f"cost/{unit.standing[0].id}" if unit in roster.banners else "cost/hull"
        return table.do("edit", 1, {"extras": ["costs"], key: rng.randrange(600)}, subject=unit.id)
    if step == "repair":
        return table.do("repair", 1, {"cost": rng.randrange(300)}, subject=unit.id)
    if step != "battle":
        return table.do(step, 1, subject=unit.id)
    if unit in roster.banners and len(unit.standing) > 1:
        knight = f"1/{unit.id}/{rng.choice(unit.standing).id}"
        return report(table, {"lost/mauled": [f"1/{unit.id}"], "lost/knights": [knight]})
    return report(table, {"lost/destroyed": [f"1/{unit.id}"]})


@pytest.mark.parametrize("seed", range(8))
def test_the_armoury_equals_its_statement_and_never_goes_below_zero(seed):
    rng = random.Random(seed)
    reserves = seneschal("one", None), seneschal("two", None)
    table = campaign(household(*reserves, battles=0, armoury=900), income=60)
    balance, overspent = 900, 0
    for _ in range(60):
        try:
            told = _random_step(table, rng).text
        except Refusal as refusal:
            told = ""
            overspent += "paid for from the Armoury" in refusal.sentence
        balance += sum(map(_number, re.findall(r"^Armoury: ([+−][\d,]+)", told, re.M)))
        assert table.roster(1).armoury == balance >= 0
    running = 0
    for block in armoury.statement(table.game(1)).blocks[:-1]:
        change, shown = map(_number, block.lines[-1].split(" → balance "))
        running += change
        assert running == shown >= 0
    assert running == balance
    assert overspent


def test_the_statement_says_where_it_rounded_and_ends_on_the_balance():
    table = campaign(household(seneschal("sen", "a"), titans=[titan()]))
    report(table, {"lost/destroyed": ["1/reaver"]})
    *_, salvage, last = armoury.statement(table.game(1)).blocks
    assert salvage.lines[-2:] == ["In all 37.5, rounded down", "+37 → balance 1,037"]
    assert last.heading == "Balance: 1,037 points"


def _number(text):
    return int(text.replace("−", "-").replace(",", ""))
