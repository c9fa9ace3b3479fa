"""Opening a battle, or finding the one that is meant, before its muster or report."""

from collections.abc import Callable
from dataclasses import replace

from bot.services import commit, outbox
from bot.services.actions import clicks, drafts, undo
from bot.services.battles import opponents, reports
from bot.services.open_campaign import OpenCampaign, writing
from bot.services.request import Quiet, Reply, Request
from rules.campaign.documents import Battle, Roster
from rules.campaign.game import AnyGame, Person
from rules.campaign.run import run
from rules.campaign.system import Action, AnyAction, Scope
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Mention, Sheet, Target, do
from rules.engine.sheets import report as report_on
from rules.season import REPORT
from rules.season.battles import RESULTS, claim
from storage.database import savepoint


async def _acting_roster(opened: OpenCampaign, target: Target) -> Roster:
    roster = await opened.roster(target.roster)
    if roster.player != opened.actor.person.id:
        opened.require_organiser(f"act for {roster.player_name}")
    if roster.retired:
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
        made = await commit.commit(opened, made, changes)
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
        if opened.system.action("muster"):
            return await _begin(opened, do("muster", roster=roster.id, battle=battle.number))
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


async def _begin(opened: OpenCampaign, target: Target) -> Reply:
    """Start a flow. If it is refused, the battle just opened or decided must still be saved."""
    try:
        async with savepoint(opened.sql):
            return await clicks.begin(opened, target)
    except Refusal as refusal:
        sheet = Sheet(lines=[refusal.sentence], controls=refusal.buttons)
        return opened.stamp(sheet, Target("", roster=target.roster))


async def report(request: Request, target: Target, opponent: Person | None = None) -> Reply:
    """`/postbattle` and Report my side. `target.name` is the result, if one was given."""
    result = target.name if target.name in RESULTS else None
    async with writing(request, target.campaign) as opened:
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
        if battle is None:
            if enemy is None:
                return await opponents.ask_about_new_game(opened, roster, target)
            if question := await opponents.ask_if_another(opened, roster, enemy, target):
                return question
            if result is None:
                return await opponents.ask_result(opened, roster, target, enemy)
        elif result is None and battle.status == "live":
            against = battle.team_name(1 - battle.seat(roster.id).team)
            return await opponents.ask_result(
                opened, roster, replace(target, battle=battle.number), against
            )

        def decide(game: AnyGame, log: Log) -> None:
            if not game.battle_number:
                game.open_battle(enemy)
            if result:
                claim(game, result, log)

        battle = await _write(opened, roster, battle.number if battle else 0, decide)
        return await _begin(opened, do(REPORT.name, roster=roster.id, battle=battle.number))


async def amend(request: Request, target: Target) -> Reply:
    """Undo a report, after a preview, and start it again with the old answers filled in."""
    async with writing(request, target.campaign) as opened:
        roster = await _acting_roster(opened, target)
        entry = await reports.standing_report(opened, target.battle, roster.id)
        if entry is None:
            raise Refusal("You have no report in that battle, so make one with /postbattle.")
        if (await opened.read(lambda: opened.game().battle_of(target.battle))).status != "played":
            raise Refusal(
                "That battle is disputed or void, so amend it after an organiser has ruled."
            )
        await undo.check_nothing_rests_on(opened, entry)
        if target.name != "confirm":
            return undo.preview(opened, entry, "Amend", replace(target, roster=roster.id))
        await undo.restore(opened, entry)
        return await _begin(opened, do(REPORT.name, roster=roster.id, battle=target.battle))


async def close_side(request: Request, target: Target) -> Reply:
    """An organiser reports for a player who has not, taking every default."""
    async with writing(request, target.campaign) as opened:
        opened.require_organiser("close a side")
        start = do(REPORT.name, roster=target.roster, battle=target.battle)
        return await clicks.begin(opened, start, take_defaults=True)


async def repost(request: Request, target: Target) -> Reply:
    async with writing(request, target.campaign) as opened:
        battle = await opened.read(lambda: opened.game().battle_of(target.battle))
        if await opened.roster_id(request.actor.person) not in battle.rosters:
            opened.require_organiser("move the cards of someone else's battle")
        await outbox.redraw(opened, battle.number, repost=target.subject)
        return Quiet(Sheet(lines=["It is at the foot of the channel."]))
