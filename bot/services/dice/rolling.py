"""Spending a seed, and the `/roll` commands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, Self

from pydantic import TypeAdapter

from bot.services.core.open_campaign import find, reading, transaction, writing
from bot.services.core.request import Reply, Request
from bot.services.dice import fairness
from bot.services.saving import outbox
from rules.engine import expression, notation
from rules.engine.ask import Due
from rules.engine.dice import Dice, Throw
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Line, Link, Mention, Sheet, Target
from rules.engine.text import bar, count, dotted, tidy
from rules.engine.text import find as find_named
from rules.season.packs.models import NOTHING
from rules.season.setup import tables
from storage import rolls
from storage.database import Sql

THROWS = TypeAdapter(list[Throw])
_LARGEST_CHARTED_DIE = 20
_KINDS_IN_BRIEF = 4


class Spent(NamedTuple):
    number: int
    next_seal: str

    @property
    def small_print(self) -> str:
        return f"Roll {self.number} · next seal {self.next_seal}"


async def seed(request: Request, sql: Sql, campaign: int) -> bytes:
    return await rolls.seed(sql, request.actor.server, campaign) or fairness.new_seed()


async def rotate(request: Request, sql: Sql, campaign: int) -> str:
    """Put a new seed in place, and give its seal."""
    new = fairness.new_seed()
    await rolls.set_seed(sql, request.actor.server, campaign, new)
    return fairness.seal(new)


@dataclass(frozen=True)
class Roller:
    """One interaction's use of the seed that a campaign has sealed or, with 0, the server."""

    request: Request
    sql: Sql
    campaign: int
    seed: bytes

    @classmethod
    async def open(cls, request: Request, sql: Sql, campaign: int) -> Self:
        return cls(request, sql, campaign, await seed(request, sql, campaign))

    def dice(self) -> fairness.SeededDice:
        return fairness.SeededDice(self.seed, self.request.actor.interaction)

    async def spend(
        self, throws: Sequence[Throw], *, hidden: bool = False, slot: str = "", answers: str = "{}"
    ) -> Spent:
        """Record the roll, and put a new seed in this one's place."""
        actor, body = self.request.actor, THROWS.dump_json(list(throws)).decode()
        roll = rolls.Roll(self.campaign, actor.person.id, actor.interaction, self.seed, body)
        roll = roll._replace(hidden=hidden, slot=slot, answers=answers, name=actor.person.name)
        number = await rolls.add(self.sql, actor.server, roll)
        return Spent(number, await rotate(self.request, self.sql, self.campaign))


def _headed(lines: Sequence[tuple[str, str, object]]) -> list[Block]:
    return [
        Block(heading, [f"{name}: {dice}" if name else str(dice) for _, name, dice in run])
        for heading, run in groupby(lines, lambda line: line[0])
    ]


def blocks(throws: Sequence[Throw]) -> list[Block]:
    """Dice in order. Labels such as "Unit · Table" share whichever half makes fewer headings."""
    halves = [(*throw.label.rpartition(" · ")[::2], throw) for throw in throws]
    by_unit = _headed(halves)
    by_table = _headed([(table, unit, throw) for unit, table, throw in halves])
    return by_table if len(by_table) < len(by_unit) else by_unit


def listed(due: Sequence[Due]) -> list[Block]:
    halves = ((*roll.label.rpartition(" · ")[::2], Dice(roll.count, roll.sides)) for roll in due)
    return _headed([*halves])


def in_brief(due: Sequence[Due]) -> str:
    """The dice that are due, in a few words such as `6D6 Out of Action`."""
    totals: Counter[tuple[str, int]] = Counter()
    for roll in due:
        totals[roll.label.rpartition(" · ")[2], roll.sides] += roll.count
    kinds = [f"{Dice(number, sides)} {table}" for (table, sides), number in totals.items()]
    if len(kinds) > _KINDS_IN_BRIEF:
        return count(totals.total(), "die", "dice")
    return ", ".join(kinds)


async def _roll_in_public(roller: Roller, throws: Sequence[Throw], shown: Block) -> Reply:
    request, sql, campaign = roller.request, roller.sql, roller.campaign
    spent = await roller.spend(throws)
    who = Block(lines=[f"{request.actor.person.name} rolls"])
    sheet = Sheet(blocks=[who, shown], small=spent.small_print)
    if campaign and (opened := await find(request, sql, campaign)):
        sheet = await outbox.with_way_back(opened, sheet)
    outgoing = outbox.OutboxMessage(sheet=sheet, seal=spent.next_seal)
    return await outbox.as_reply(request, sql, campaign, outgoing)


async def roll(request: Request, typed: str, reason: str) -> Reply:
    wanted = notation.parse(typed)
    label = dotted(tidy(reason), wanted.reason, str(wanted))
    async with transaction(request) as sql:
        opened = await find(request, sql)
        roller = await Roller.open(request, sql, opened.id if opened and opened.row.active else 0)
        rolled = expression.roll(wanted, roller.dice().roll)
        return await _roll_in_public(roller, rolled.throws, Block(label, rolled.lines))


async def roll_table(request: Request, name: str) -> Reply:
    async with writing(request) as opened:
        table = find_named(tables.every(opened.game()), name, "table")
        dice, roller = table.dice, await Roller.open(request, opened.sql, opened.id)
        faces = roller.dice().roll(dice.count, dice.sides)
        row = table.row(dice.total(faces))
        label = dotted(table.name, "" if table.beside == NOTHING else "for reference only")
        throw = Throw(label=label, sides=dice.sides, faces=faces, reading=row.name)
        return await _roll_in_public(roller, [throw], Block(label, [str(throw), row.effect]))


async def verify(request: Request, target: Target) -> Reply:
    sql, server, number = request.db.reader, request.actor.server, target.number
    found = await rolls.numbered(sql, server, number)
    if found is None:
        raise Refusal(f"There is no roll {number} here, so copy the number from under the roll.")
    if found.campaign:
        await reading(request, found.campaign)
    if found.hidden:
        raise Refusal(f"Roll {number} is still secret, so check it once its battle is reported.")
    seal = fairness.seal(found.seed)
    shown = await rolls.seal_message(sql, server, seal)
    posted: Line = "This roll came before its seal was posted."
    if shown and shown[1] < found.interaction:
        url = f"https://discord.com/channels/{server}/{shown[0]}/{shown[1]}"
        posted = (Link("Posted before the roll", url),)
    throws = THROWS.validate_json(found.throws)
    return Sheet(
        f"Roll {number}",
        [("Rolled by ", Mention(found.user, found.name))],
        [
            Block("Seal", [seal, posted]),
            Block("Seed", [found.seed.hex()]),
            Block("Interaction", [str(found.interaction)]),
            *(Block(t.label, [str(t)], f"Drawn as {len(t.faces)}D{t.sides}") for t in throws),
        ],
        small="The seal starts the seed's SHA-256. Each face comes from HMAC-SHA256(seed, "
        "“interaction:counter”). The full recipe is in Warclerk's dice guide.",
        source=target,
    )


async def stats(request: Request, target: Target) -> Reply:
    """A player's faces on this server. Paging carries the player in `target.subject`."""
    player = target.number or request.player.id
    tallies: dict[int, Counter[int]] = {}
    name = ""
    for found in await rolls.public_by(request.db.reader, request.actor.server, player):
        name = found.name or name
        for throw in THROWS.validate_json(found.throws):
            tallies.setdefault(throw.sides, Counter()).update(throw.faces)
    if not tallies:
        raise Refusal("No dice have been rolled by them here, so try /roll dice first.")
    shown = []
    for sides, tally in sorted(tallies.items(), key=lambda item: -item[1].total()):
        total, most = tally.total(), max(tally.values())
        mean = sum(tally.elements()) / total
        lines = [f"Average {mean:.2f}, expected {(sides + 1) / 2:.2f}"]
        if sides <= _LARGEST_CHARTED_DIE:
            lines += [
                f"{bar(tally[f], most, 10)} [{f}] × {tally[f]:,}" for f in range(1, sides + 1)
            ]
        heading = dotted(f"D{sides}", count(total, "die", "dice"))
        shown.append(Block(heading, lines, f"Expected: {total / sides:,.1f} of each face"))
    source = Target("stats", subject=str(player))
    return Sheet("Dice", [(Mention(player, name),)], shown, source=source)
