"""Opening a battle, or finding the one that is meant, before its muster or report."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.services import commit, outbox
from bot.services.actions import clicks, drafts
from bot.services.battles import opponents, revealing
from bot.services.battles.knock_on import cards_kept_true
from bot.services.battles.opponents import Opponent
from bot.services.dice import sealing
from bot.services.open_campaign import OpenCampaign, writing
from bot.services.request import Quiet, Reply, Request
from bot.services.throttle import Use
from rules.campaign.documents import Battle, Result, Roster
from rules.campaign.game import AnyGame, Person
from rules.campaign.run import run
from rules.campaign.system import Action, AnyAction, Scope
from rules.engine.ask import CLAIM, Ask
from rules.engine.log import Log
from rules.engine.questions import Raw
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Mention, Sheet, Target, do
from rules.engine.sheets import report as report_on
from rules.season import REPORT
from rules.season.battles import claim
from rules.season.outcomes import Outcome
from storage import secrets
from storage.database import savepoint

_DEFAULTS = "defaults"
"""In place of a result: an organiser is closing the side."""


async def _acting_roster(opened: OpenCampaign, target: Target) -> Roster:
    roster = await opened.roster(target.roster)
    if roster.player != opened.actor.person.id:
        opened.require_organiser(f"act for {roster.player_name}")
    if roster.retired and not (target.battle and roster.player != opened.actor.person.id):
        raise Refusal("That roster has retired, so ask an organiser to reinstate it.")
    return roster


async def _write(
    opened: OpenCampaign, roster: Roster, battle: int, change: Callable[[AnyGame, Log], None]
) -> Battle:
    """Commit a change to a battle's header. These are never undone."""
    action: AnyAction = Action("battle", "", lambda game, ask, log: change(game, log), Scope.SEAT)
    result = await opened.read(lambda: run(action, opened.game(roster.id, battle), Ask()))
    if isinstance(result.stop, Refusal):
        raise result.stop.for_roster(roster.id)
    game, log = result.game, result.log
    if changes := game.copies.changes():
        by = commit.byline(opened, Person(roster.player, roster.player_name))
        title = log.title or f"{game.battle.title}: {game.battle.summary}"
        made = commit.entry(opened, "result", title, log.notes, by)
        made = made._replace(
            roster=roster.id, battle=game.battle_number, minor=bool(battle) and not log.notes
        )
        async with cards_kept_true(opened, when=bool(log.notes)):
            made = await commit.commit(opened, made, changes, commit.documents_read(game))
        if log.notes:
            await commit.announce(opened, made, log)
    return game.battle


async def start(request: Request, target: Target, opponent: Person | None = None) -> Reply:
    """`/battle start`: open a live battle, or join the one that the opponent has opened."""
    async with writing(request, target.campaign) as opened:
        roster = await _acting_roster(opened, target)
        waiting = await opened.read(lambda: opened.game(roster.id).unreported)
        enemy = await opponents.meant(opened, roster, waiting, target, opponent)
        if enemy is None:
            return await opponents.ask_who(opened, roster, target)
        battle = next(
            (b for b in waiting if b.status == "live" and opponents.faces(b, roster, enemy)), None
        )
        if battle is None:

            def open_live(game: AnyGame, log: Log) -> None:
                game.system.check_ready(game)
                game.open_battle(enemy)

            battle = await _write(opened, roster, 0, open_live)
            if not isinstance(enemy, str):
                await _call(opened, battle, enemy)
        if roster.player == opened.actor.person.id:
            await secrets.attach(opened.sql, opened.id, roster.id, battle.number)
        if opened.system.action("muster"):
            muster = do("muster", roster=roster.id, battle=battle.number)
            return await _begin(opened, roster, lambda: clicks.begin(opened, muster))
        sheet = Sheet(
            battle.title,
            ["Good hunting."],
            controls=[Button("Game over", report_on(battle.number))],
        )
        return opened.stamp(sheet, Target("", roster=roster.id))


async def _call(opened: OpenCampaign, battle: Battle, enemy: Roster) -> None:
    call = (
        Mention(enemy.player, enemy.player_name),
        f", {battle.title} is open: {battle.summary}.",
    )
    muster = [Button("Muster", do("muster"), "primary")] if opened.system.action("muster") else []
    sheet = opened.stamp(Sheet(lines=[call], controls=muster), Target("", battle=battle.number))
    await outbox.ping(opened, battle.number, sheet, [enemy.player])


async def _begin(
    opened: OpenCampaign, roster: Roster, begin: Callable[[], Awaitable[Reply]]
) -> Reply:
    """Start a flow. If it is refused, the battle just opened or decided must still be saved."""
    try:
        async with savepoint(opened.sql):
            return await begin()
    except Refusal as refusal:
        sheet = Sheet(lines=[refusal.sentence], controls=refusal.buttons)
        return opened.stamp(sheet, Target("", roster=roster.id))


async def _still_to_ask(
    opened: OpenCampaign,
    roster: Roster,
    target: Target,
    battle: Battle | None,
    enemy: Opponent | None,
) -> Sheet | None:
    """Whatever a report needs to know before its battle can be opened or decided."""
    if battle is None:
        if enemy is None:
            return await opponents.ask_about_new_game(opened, roster, target)
        if question := await opponents.ask_if_another(opened, roster, enemy, target):
            return question
        if not Outcome.parse(target.name):
            return await opponents.ask_result(opened, roster, target, enemy)
        target = opponents.against(target, enemy)
    else:
        target = replace(target, battle=battle.number)
        if battle.status == "live" and not (Outcome.parse(target.name) or target.name == _DEFAULTS):
            against = battle.team_name(1 - battle.seat(roster.id).team)
            return await opponents.ask_result(opened, roster, target, against)
    if roster.player == opened.actor.person.id:
        return None
    return await revealing.question(opened, roster, battle, target)


async def report(request: Request, target: Target, opponent: Person | None = None) -> Reply:
    """`/postbattle` and Report my side. `target.name` is the `Outcome`, if one was given."""
    said = Outcome.parse(target.name)
    async with writing(request, target.campaign) as opened:
        if target.name == _DEFAULTS:
            opened.require_organiser("close a side")
        roster = await _acting_roster(opened, target)
        waiting = await opened.read(lambda: opened.game(roster.id).unreported)
        enemy = await opponents.meant(opened, roster, waiting, target, opponent)
        if target.battle:
            await drafts.authorise(opened, REPORT, await drafts.aimed_at(opened, REPORT, target))
        meant = (
            battle
            for battle in waiting
            if target.battle in (0, battle.number)
            and (not enemy or opponents.faces(battle, roster, enemy))
        )
        battle = next(meant, None)
        if question := await _still_to_ask(opened, roster, target, battle, enemy):
            return question

        def decide(game: AnyGame, log: Log) -> None:
            if not game.battle_number:
                game.open_battle(enemy)
            if said:
                claim(game, said.result, log, said.score)

        # A player who brings the news of their only game has no other that a secret could be for.
        only_game = all(
            other is battle and other.status == "live" and opened.game().is_tonight(other.opened)
            for other in waiting
        )
        decided = await _write(opened, roster, battle.number if battle else 0, decide)
        start = do(REPORT.name, roster=roster.id, battle=decided.number)

        async def begin() -> Reply:
            if target.verb == revealing.REVEAL and roster.player != opened.actor.person.id:
                await revealing.reveal(opened, roster, decided)
            names = await sealing.beyond_doubt(opened, roster.id, decided) if only_game else []
            assumed: dict[str, Raw] = {CLAIM + name: "yes" for name in names}
            return await clicks.begin(
                opened, start, take_defaults=target.name == _DEFAULTS, assumed=assumed
            )

        return await _begin(opened, roster, begin)


async def report_typed(
    request: Request, opponent: Person | None, result: Result | None, score: str
) -> Reply:
    """`/postbattle`, with its options as they were given."""
    said = str(Outcome.typed(score, result)) if score else result
    return await report(request, Target("report", said or ""), opponent)


async def close_side(request: Request, target: Target) -> Reply:
    """An organiser reports for a player who has not, taking every default."""
    return await report(request, replace(target, verb="report", name=_DEFAULTS))


async def repost(request: Request, target: Target) -> Reply:
    request.count(Use.SHARE)
    async with writing(request, target.campaign) as opened:
        battle = await opened.read(lambda: opened.game().battle_of(target.battle))
        if await opened.roster_id(request.actor.person) not in battle.rosters:
            opened.require_organiser("move the cards of someone else's battle")
        await outbox.redraw(opened, battle.number, repost=target.subject)
        return Quiet(Sheet(lines=["It is at the foot of the channel."]))
