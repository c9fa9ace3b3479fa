"""Opening a battle, or finding the one that is meant, before its muster or report."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from bot.services import commit, drafts, flows, outbox, reports, undo
from bot.services.desk import Desk, writing
from bot.services.request import Quiet, Reply, Request
from rules.ask import Ask
from rules.documents import Battle, Roster
from rules.game import AnyGame, Person
from rules.log import Log
from rules.refusal import Refusal
from rules.run import run
from rules.season.battles import RESULTS, claim
from rules.sheets import Block, Button, Mention, Menu, Moment, Sheet, Target, do, whole_number
from rules.system import Action, AnyAction
from rules.text import tidy_name
from storage import campaigns

_SAME_EVENING = timedelta(hours=12)
_GUEST = "guest "
_ANOTHER = "another "


async def _acting_roster(desk: Desk, target: Target) -> Roster:
    roster = await desk.roster(target.roster)
    if roster.player != desk.actor.person.id:
        desk.require_organiser(f"act for {roster.player_name}")
    if roster.retired:
        raise Refusal("That roster has retired, so ask an organiser to reinstate it.")
    return roster


async def _opponent(
    desk: Desk, roster: Roster, target: Target, named: Person | None
) -> Roster | str | None:
    """A roster, a guest's name, or None if neither the command nor the control gave one."""
    subject = target.subject.removeprefix(_ANOTHER)
    if subject.startswith(_GUEST):
        return tidy_name(subject.removeprefix(_GUEST))
    if named and not await desk.roster_id(named):
        guest = replace(
            target, subject=_GUEST + named.name[:32], roster=roster.id, campaign=desk.id
        )
        raise Refusal(
            f"{named.name} has no {desk.system.roster_word} here, so ask them to join first, "
            "or play them as a guest.",
            Button("Play as a guest", guest),
        )
    if not named and not whole_number(subject):
        return None
    opponent = await desk.roster(0 if named else whole_number(subject), named)
    if opponent.id == roster.id:
        raise Refusal("You can't fight yourself, so name the other player as the opponent.")
    if opponent.retired:
        raise Refusal(f"{opponent.name} has retired, so pick another opponent.")
    return opponent


async def _choose_opponent(desk: Desk, roster: Roster, target: Target) -> Sheet:
    game = desk.game()
    paired = [
        two for round_ in game.campaign.rounds[-1:] for two in round_.pairs if roster.id in two
    ]
    others = [other for other in await desk.read(lambda: game.rosters) if other.id != roster.id]
    others.sort(key=lambda other: not (paired and other.id in paired[0]))
    entries = [
        Button(o.name, replace(target, subject=str(o.id)), hint=o.player_name) for o in others
    ]
    entries.append(
        Button("A guest", replace(target, subject=f"{_GUEST}Guest"), hint="No roster here")
    )
    controls: list[Button | Menu] = [Menu("Opponent", entries), Button("Cancel", Target("dismiss"))]
    return desk.stamp(
        Sheet("Who is the opponent?", controls=controls), Target("", roster=roster.id)
    )


def _faces(battle: Battle, roster: Roster, opponent: Roster | str) -> bool:
    enemies = battle.team(1 - battle.seat(roster.id).team)
    if isinstance(opponent, str):
        return any(not seat.roster for seat in enemies)
    return any(seat.roster == opponent.id for seat in enemies)


async def _write(
    desk: Desk, roster: Roster, battle: int, change: Callable[[AnyGame, Log], None]
) -> Battle:
    """Commit a change to a battle's header. These are never undone."""
    action: AnyAction = Action("battle", "", lambda game, ask, log: change(game, log))
    result = await desk.read(lambda: run(action, desk.game(roster.id, battle), Ask()))
    if result.stop:
        raise result.stop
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
        enemy = await _opponent(desk, roster, target, opponent)
        if enemy is None:
            return await _choose_opponent(desk, roster, target)
        waiting = await desk.read(lambda: desk.game(roster.id).unreported)
        battle = next((b for b in waiting if b.status == "live" and _faces(b, roster, enemy)), None)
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
        return await flows.begin(desk, target)
    except Refusal as refusal:
        sheet = Sheet(lines=[refusal.sentence], controls=refusal.buttons)
        return desk.stamp(sheet, Target("", roster=target.roster))


def _ask_result(desk: Desk, roster: Roster, target: Target, against: str) -> Sheet:
    buttons = [Button(label, replace(target, name=result)) for result, label in RESULTS.items()]
    sheet = Sheet(
        "How did it end?",
        [f"{roster.name} v {against}"],
        controls=[*buttons, Button("Cancel", Target("dismiss"))],
    )
    return desk.stamp(sheet, Target("", roster=roster.id))


async def _ask_if_another(
    desk: Desk, roster: Roster, enemy: Roster, target: Target
) -> Sheet | None:
    number = await campaigns.last_battle(desk.sql, desk.id, roster.id, enemy.id)
    if number is None or target.subject.startswith(_ANOTHER):
        return None
    last = await desk.read(lambda: desk.game().battle_of(number))
    reported = last.seat(roster.id).reported
    if last.status == "void" or not reported or desk.actor.now - reported > _SAME_EVENING:
        return None
    sheet = Sheet(
        "Is this another game?",
        [(f"You reported {last.title} ", Moment(reported), "."), f"{last.summary}."],
        controls=[
            Button("Another game", replace(target, subject=f"{_ANOTHER}{enemy.id}"), "primary"),
            Button("Amend that one", Target("amend", battle=number)),
            Button("Cancel", Target("dismiss")),
        ],
    )
    return desk.stamp(sheet, Target("", roster=roster.id))


async def report(request: Request, target: Target, opponent: Person | None = None) -> Reply:
    """`/postbattle` and Report my side. `target.name` is the result, if one was given."""
    result = target.name if target.name in RESULTS else None
    async with writing(request, target.campaign) as desk:
        roster = await _acting_roster(desk, target)
        enemy = await _opponent(desk, roster, target, opponent)
        waiting = await desk.read(lambda: desk.game(roster.id).unreported)
        if target.battle:
            action = drafts.action_for(desk, reports.ACTION)
            await drafts.authorise(desk, action, await drafts.aimed_at(desk, action, target))
        meant = (
            battle
            for battle in waiting
            if target.battle in (0, battle.number) and (not enemy or _faces(battle, roster, enemy))
        )
        battle = next(meant, None)
        if battle is None:
            if enemy is None:
                return await _choose_opponent(desk, roster, target)
            if not isinstance(enemy, str):
                if question := await _ask_if_another(desk, roster, enemy, target):
                    return question
                target = replace(target, subject=target.subject or str(enemy.id))
            if result is None:
                return _ask_result(
                    desk, roster, target, enemy if isinstance(enemy, str) else enemy.name
                )
        elif result is None and battle.status == "live":
            against = battle.team_name(1 - battle.seat(roster.id).team)
            return _ask_result(desk, roster, replace(target, battle=battle.number), against)

        def decide(game: AnyGame, log: Log) -> None:
            if not game.battle_number:
                game.open_battle(enemy)
            if result:
                claim(game, result, log)

        battle = await _write(desk, roster, battle.number if battle else 0, decide)
        return await _begin(desk, do(reports.ACTION, roster=roster.id, battle=battle.number))


async def amend(request: Request, target: Target) -> Reply:
    """Undo a report, after a preview, and start it again with the old answers filled in."""
    async with writing(request, target.campaign) as desk:
        roster = await _acting_roster(desk, target)
        entry = await reports.standing_report(desk, target.battle, roster.id)
        if entry is None:
            raise Refusal("You have no report in that battle, so make one with /postbattle.")
        await undo.check_nothing_rests_on(desk, entry)
        if target.name != "confirm":
            return undo.preview(desk, entry, "Amend", replace(target, roster=roster.id))
        await undo.restore(desk, entry)
        return await _begin(desk, do(reports.ACTION, roster=roster.id, battle=target.battle))


async def close_side(request: Request, target: Target) -> Reply:
    """An organiser reports for a player who has not, taking every default."""
    async with writing(request, target.campaign) as desk:
        desk.require_organiser("close a side")
        start = do(reports.ACTION, roster=target.roster, battle=target.battle)
        return await flows.begin(desk, start, take_defaults=True)


async def repost(request: Request, target: Target) -> Reply:
    async with writing(request, target.campaign) as desk:
        battle = await desk.read(lambda: desk.game().battle_of(target.battle))
        if await desk.roster_id(request.actor.person) not in battle.rosters:
            desk.require_organiser("move the cards of someone else's battle")
        await outbox.redraw(desk, battle.number, repost=target.subject)
        return Quiet(Sheet(lines=["It is at the foot of the channel."]))
