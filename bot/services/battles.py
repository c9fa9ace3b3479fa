"""Opening a battle, or finding the one that is meant, before its muster or report."""

from collections.abc import Callable
from dataclasses import replace

from bot.services import commit, drafts, flows, opponents, outbox, reports, undo
from bot.services.desk import Desk, writing
from bot.services.request import Quiet, Reply, Request
from rules.ask import Ask
from rules.documents import Battle, Roster
from rules.game import AnyGame, Person
from rules.log import Log
from rules.refusal import Refusal
from rules.run import run
from rules.season import REPORT
from rules.season.battles import RESULTS, claim
from rules.sheets import Block, Mention, Sheet, Target, do
from rules.system import Action, AnyAction
from storage.database import savepoint


async def _acting_roster(desk: Desk, target: Target) -> Roster:
    roster = await desk.roster(target.roster)
    if roster.player != desk.actor.person.id:
        desk.require_organiser(f"act for {roster.player_name}")
    if roster.retired:
        raise Refusal("That roster has retired, so ask an organiser to reinstate it.")
    return roster


async def _write(
    desk: Desk, roster: Roster, battle: int, change: Callable[[AnyGame, Log], None]
) -> Battle:
    """Commit a change to a battle's header. These are never undone."""
    action: AnyAction = Action("battle", "", lambda game, ask, log: change(game, log))
    result = await desk.read(lambda: run(action, desk.game(roster.id, battle), Ask()))
    if isinstance(result.stop, Refusal):
        raise result.stop.for_roster(roster.id)
    game, log = result.game, result.log
    if changes := game.copies.changes():
        by = commit.byline(desk, Person(roster.player, roster.player_name))
        title = log.title or f"{game.battle.title}: {game.battle.summary}"
        made = commit.entry(desk, "result", title, log.notes, by)
        made = made._replace(
            roster=roster.id, battle=game.battle_number, minor=bool(battle) and not log.notes
        )
        made = await commit.commit(desk, made, changes)
        if log.notes:
            await commit.announce(desk, made, log)
    return game.battle


async def start(request: Request, target: Target, opponent: Person | None = None) -> Reply:
    """`/battle start`: open a live battle, or join the one that the opponent has opened."""
    async with writing(request, target.campaign) as desk:
        roster = await _acting_roster(desk, target)
        waiting = await desk.read(lambda: desk.game(roster.id).unreported)
        enemy = await opponents.meant(desk, roster, waiting, target, opponent)
        if enemy is None:
            return await opponents.ask_who(desk, roster, target)
        battle = next(
            (b for b in waiting if b.status == "live" and opponents.faces(b, roster, enemy)), None
        )
        if battle is None:

            def open_live(game: AnyGame, log: Log) -> None:
                game.system.check_ready(game)
                game.open_battle(enemy)

            battle = await _write(desk, roster, 0, open_live)
            if not isinstance(enemy, str):
                call = Block(lines=[(Mention(enemy.player), f", {battle.title} is open.")])
                await outbox.post(
                    desk, desk.stamp(Sheet(blocks=[call]), Target("")), [enemy.player]
                )
        if desk.system.action("muster"):
            return await _begin(desk, do("muster", roster=roster.id, battle=battle.number))
        return Sheet(battle.title, ["Its card is in the channel. Good hunting."])


async def _begin(desk: Desk, target: Target) -> Reply:
    """Start a flow. If it is refused, the battle just opened or decided must still be saved."""
    try:
        async with savepoint(desk.sql):
            return await flows.begin(desk, target)
    except Refusal as refusal:
        sheet = Sheet(lines=[refusal.sentence], controls=refusal.buttons)
        return desk.stamp(sheet, Target("", roster=target.roster))


async def report(request: Request, target: Target, opponent: Person | None = None) -> Reply:
    """`/postbattle` and Report my side. `target.name` is the result, if one was given."""
    result = target.name if target.name in RESULTS else None
    async with writing(request, target.campaign) as desk:
        roster = await _acting_roster(desk, target)
        waiting = await desk.read(lambda: desk.game(roster.id).unreported)
        enemy = await opponents.meant(desk, roster, waiting, target, opponent)
        if target.battle:
            action = drafts.action_for(desk, REPORT)
            await drafts.authorise(desk, action, await drafts.aimed_at(desk, action, target))
        meant = (
            battle
            for battle in waiting
            if target.battle in (0, battle.number)
            and (not enemy or opponents.faces(battle, roster, enemy))
        )
        battle = next(meant, None)
        if battle is None:
            if enemy is None:
                return await opponents.ask_who(desk, roster, target)
            if question := await opponents.ask_if_another(desk, roster, enemy, target):
                return question
            if result is None:
                return opponents.ask_result(desk, roster, target, enemy)
        elif result is None and battle.status == "live":
            against = battle.team_name(1 - battle.seat(roster.id).team)
            return opponents.ask_result(
                desk, roster, replace(target, battle=battle.number), against
            )

        def decide(game: AnyGame, log: Log) -> None:
            if not game.battle_number:
                game.open_battle(enemy)
            if result:
                claim(game, result, log)

        battle = await _write(desk, roster, battle.number if battle else 0, decide)
        return await _begin(desk, do(REPORT, roster=roster.id, battle=battle.number))


async def amend(request: Request, target: Target) -> Reply:
    """Undo a report, after a preview, and start it again with the old answers filled in."""
    async with writing(request, target.campaign) as desk:
        roster = await _acting_roster(desk, target)
        entry = await reports.standing_report(desk, target.battle, roster.id)
        if entry is None:
            raise Refusal("You have no report in that battle, so make one with /postbattle.")
        if (await desk.read(lambda: desk.game().battle_of(target.battle))).status != "played":
            raise Refusal(
                "That battle is disputed or void, so amend it after an organiser has ruled."
            )
        await undo.check_nothing_rests_on(desk, entry)
        if target.name != "confirm":
            return undo.preview(desk, entry, "Amend", replace(target, roster=roster.id))
        await undo.restore(desk, entry)
        return await _begin(desk, do(REPORT, roster=roster.id, battle=target.battle))


async def close_side(request: Request, target: Target) -> Reply:
    """An organiser reports for a player who has not, taking every default."""
    async with writing(request, target.campaign) as desk:
        desk.require_organiser("close a side")
        start = do(REPORT, roster=target.roster, battle=target.battle)
        return await flows.begin(desk, start, take_defaults=True)


async def repost(request: Request, target: Target) -> Reply:
    async with writing(request, target.campaign) as desk:
        battle = await desk.read(lambda: desk.game().battle_of(target.battle))
        if await desk.roster_id(request.actor.person) not in battle.rosters:
            desk.require_organiser("move the cards of someone else's battle")
        await outbox.redraw(desk, battle.number, repost=target.subject)
        return Quiet(Sheet(lines=["It is at the foot of the channel."]))
