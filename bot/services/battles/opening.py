"""`/battle start` and `/postbattle`: saving a battle's header, and going on to its flow."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.services.actions import clicks
from bot.services.battles import revealing
from bot.services.core import armies
from bot.services.core.open_campaign import OpenCampaign, writing
from bot.services.core.request import Reply, Request
from bot.services.dice import sealing
from bot.services.saving import commit, outbox
from bot.services.saving.later_cards import redrawing_later_cards
from rules.battle.model import Battle, Result
from rules.battle.outcome import Outcome
from rules.battle.pointer import UNDECIDED
from rules.battle.secrets import surely_for
from rules.campaign.documents import Roster
from rules.campaign.game import AnyGame, Person
from rules.campaign.system import Scope
from rules.engine.ask import CLAIM
from rules.engine.log import Log
from rules.engine.questions import Raw
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Mention, Sheet, Target, do
from rules.engine.sheets import report as report_on
from rules.season.battles import opening
from rules.season.battles.opening import WITH_DEFAULTS, Plan, retired_roster_to_report
from rules.season.battles.planning import Planner
from rules.season.battles.report import REPORT, UNSEEN
from storage import secrets
from storage.database import savepoint


async def _plan(
    opened: OpenCampaign,
    target: Target,
    opponent: Person | None,
    how: Callable[[Planner], Plan | Sheet],
) -> Plan | Sheet:
    """What to do, or the question to ask first. A retired army may still owe a report."""
    if target.subject.startswith(UNDECIDED):
        target = replace(target, subject=target.subject.removeprefix(UNDECIDED))
        lent = await opened.roster(target.roster)
        theirs = await opened.armies(armies.player_of(lent))
        own = await armies.last_used_first(opened, theirs or [lent.id])
        target = replace(target, roster=0)
    else:
        # Which battle is meant is for the planner to say, unless the control has.
        scope = Scope.UNREPORTED if target.battle else Scope.ROSTER
        own = await armies.possible(opened, target, scope)
    first = own[0] if own else await opened.read(lambda: retired_roster_to_report(opened.game()))
    if not first:
        raise armies.has_none(opened, opened.request.player)
    player = armies.player_of(await opened.roster(first))
    game = replace(opened.game(first, target.battle), player=player)
    plan = await opened.read(partial(how, Planner(game, target, own or [first], opponent)))
    return opened.for_campaign(plan, roster=first) if isinstance(plan, Sheet) else plan


async def start(request: Request, target: Target, opponent: Person | None = None) -> Reply:
    """Open a live battle, or join the one that the opponent has opened."""
    async with writing(request, target.campaign) as opened:
        plan = await _plan(opened, target, opponent, Planner.start)
        if isinstance(plan, Sheet):
            return plan
        roster = await opened.roster(plan.roster)
        battle = await _save_header(opened, plan, plan.start)
        if plan.battle is None and isinstance(plan.opponent, Roster):
            await _call(opened, battle, plan.opponent)
        if roster.player == opened.user:
            await secrets.attach(opened.sql, opened.id, roster.id, battle.number)
        if opened.system.action("muster"):
            muster = do("muster", roster=roster.id, battle=battle.number)
            return await _go_on(opened, roster, lambda: clicks.begin(opened, muster))
        game_over = Button("Game over", report_on(battle.number))
        sheet = Sheet(battle.title, ["Good hunting."], controls=[game_over])
        return opened.for_campaign(sheet, roster=roster.id)


async def report(request: Request, target: Target, opponent: Person | None = None) -> Reply:
    """Take the result, if the battle needs one, and begin or resume the report."""
    async with writing(request, target.campaign) as opened:
        plan = await _plan(opened, target, opponent, Planner.report)
        if isinstance(plan, Sheet):
            return plan
        if plan.has_to_start:
            battle = await _save_header(opened, plan, plan.open_only)
            named = replace(plan.target, subject="", roster=plan.roster, battle=battle.number)
            plan = Plan(plan.roster, named, battle)
        if plan.needs_a_form:
            form = do("result", plan.target.name, roster=plan.roster, battle=plan.target.battle)
            return await clicks.begin(opened, form)
        return await _report(opened, plan)


async def _report(opened: OpenCampaign, plan: Plan) -> Reply:
    roster, game = await opened.roster(plan.roster), opened.game(plan.roster)
    for_another = roster.player != opened.user
    if for_another and (ask := await revealing.question(opened, roster, plan.battle, plan.target)):
        return ask
    held = await sealing.rolls_of(opened, roster.id)
    certain = await opened.read(lambda: surely_for(plan.battle, held, game.unreported, game.now))
    assumed: dict[str, Raw] = {CLAIM + secret.name: "yes" for secret in certain}
    battle = await _save_header(opened, plan, plan.give_result)

    async def begin() -> Reply:
        if for_another and plan.target.verb == revealing.REVEAL:
            await revealing.reveal(opened, roster, battle)
        in_battle = game.about(roster.id, battle.number)
        for earlier in await opened.read(lambda: opening.empty_reports_before(in_battle)):
            await clicks.complete(opened, do(REPORT.name, UNSEEN, roster=roster.id, battle=earlier))
        flow = do(REPORT.name, roster=roster.id, battle=battle.number)
        closing = plan.target.name == WITH_DEFAULTS
        return await clicks.begin(opened, flow, take_defaults=closing, assumed=assumed)

    posted = f"✓ {battle.title} is posted." if plan.gives_the_first_result else ""
    return await _go_on(opened, roster, begin, posted)


async def challenge(request: Request, opponent: Person | None) -> Reply:
    """`/battle challenge`. With no opponent, it is open to anyone."""
    async with writing(request) as opened:
        for player in filter(None, [request.player, opponent]):
            if not await opened.armies(player):
                raise armies.has_none(opened, player)
        subject = str(min(await opened.armies(opponent))) if opponent else ""
        return await clicks.begin(opened, do("challenge", subject))


async def report_typed(
    request: Request, opponent: Person | None, result: Result | None, score: str
) -> Reply:
    """`/postbattle`, with its options as they were given."""
    said = str(Outcome.typed(score, result)) if score else result
    return await report(request, Target("report", said or ""), opponent)


async def close_side(request: Request, target: Target) -> Reply:
    """An organiser reports for a player who has not, taking every default."""
    return await report(request, replace(target, verb="report", name=WITH_DEFAULTS))


async def _save_header(
    opened: OpenCampaign, plan: Plan, change: Callable[[AnyGame, Log], None]
) -> Battle:
    """Commit whatever a plan changes of its battle. That is never undone."""

    def changed() -> tuple[AnyGame, Log]:
        game = opened.game(plan.roster, plan.battle.number if plan.battle else 0).editable()
        log = Log(name_of=game.name_of)
        change(game, log)
        return game, log

    try:
        game, log = await opened.read(changed)
    except Refusal as refusal:
        raise refusal.for_roster(plan.roster) from None
    battle = game.battle
    if game.copies.changes():
        by = commit.byline(opened, armies.player_of(await opened.roster(plan.roster)))
        log.title = log.title or f"{battle.title}: {battle.summary}"
        minor = bool(plan.battle) and not log.notes
        async with redrawing_later_cards(opened, when=bool(log.notes)):
            made = await commit.record(opened, "result", game, log, by, minor=minor)
        if log.notes:
            await commit.announce(opened, made, log)
    return battle


async def _call(opened: OpenCampaign, battle: Battle, enemy: Roster) -> None:
    call = (Mention(*armies.player_of(enemy)), f", {battle.title} is open: {battle.summary}.")
    muster = [Button("Muster", do("muster"), "primary")] if opened.system.action("muster") else []
    await outbox.ping(opened, battle.number, Sheet(lines=[call], controls=muster), [enemy.player])


async def _go_on(
    opened: OpenCampaign, roster: Roster, begin: Callable[[], Awaitable[Reply]], done: str = ""
) -> Reply:
    """Start a flow. If it is refused, the battle just opened or decided must still be saved."""
    try:
        async with savepoint(opened.sql):
            return await begin()
    except Refusal as refusal:
        sheet = Sheet(lines=[done, refusal.sentence], controls=refusal.buttons)
        return opened.for_campaign(sheet, roster=roster.id)
