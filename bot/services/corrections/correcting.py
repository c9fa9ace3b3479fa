"""What follows an amendment, a ruling or a claim taken back: all that it upsets, in order."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bot.services.core.open_campaign import OpenCampaign
from bot.services.corrections import telling
from bot.services.corrections.corrector import Corrector, InTheWay
from bot.services.corrections.past import Changes, Past
from bot.services.corrections.prizes import upset_by
from bot.services.corrections.recalled import Recalled
from bot.services.corrections.replay import Prizes, Replay
from rules.battle.model import Battle
from rules.campaign import kinds
from rules.campaign.game import AnyGame
from rules.campaign.run import Run
from rules.campaign.system import AnyAction, Scope
from rules.corrections import changes
from rules.corrections.upsets import Treatment, awaits_a_ruling, reports_upset
from rules.engine.ask import NeedsAnswers, NeedsDice
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.season.battles.changing_army import CHANGE_ARMY
from rules.season.battles.report import REPORT
from rules.season.battles.rulings import for_an_organiser
from storage import journal

Treatments = dict[journal.Entry, Treatment]


@dataclass(frozen=True, slots=True)
class Corrected(Run):
    replay: Replay


@dataclass
class Correction:
    """One request's work on a correction. What it reads of the past serves each of its runs."""

    opened: OpenCampaign
    action: AnyAction
    _past: Past | None = None
    _recalled: dict[int, Recalled | None] = field(default_factory=dict)
    _reached: int = 0

    async def follow(self, result: Run, owed_again: Collection[journal.Entry] = ()) -> Run:
        """Carry on from the finished run of the action itself, with the same draft and dice.

        The reports in `owed_again` are taken back, for their players to make afresh.
        """
        opened, game = self.opened, result.game
        if struck := result.log.strikes:
            made = await journal.touching(opened.sql, opened.id, struck, 0)
            treatments = dict.fromkeys(made, Treatment.LEAVE_OUT)
        elif awaits_a_ruling(game.battle):
            return result
        else:
            was = opened.game().battle_of(game.battle_number)
            treatments = await self._treatments(was, game.battle, game.roster_id)
        treatments |= dict.fromkeys(owed_again, Treatment.LEAVE_OUT)
        own = self.action.scope is Scope.SEAT and game.player.id == game.actor
        corrector = Corrector(result.ask, game.roster_id if own else 0, opened.is_organiser)
        replay = self._replay(result, corrector, treatments, {})
        log = result.log
        stop: NeedsAnswers | NeedsDice | Refusal | None = None
        try:
            if not opened.is_organiser:
                await self._check_are_latest(treatments, game)
            await replay.run(treatments)
            if not result.ask.guessing:
                _mark_reports(game, replay, treatments)
                # A prize depends on the whole phase, so it takes a second pass. An organiser's
                # ruling also moves any that an earlier Warclerk left behind.
                documents = game.copies.changes() | replay.documents
                if paying := await upset_by(opened, documents, or_before=self.action.organiser):
                    replay = self._replay(result, corrector, treatments, paying)
                    await replay.run(treatments)
                for before, after in replay.learned:
                    game.permanent.learn_from(after, unless_in=before)
                log = await opened.read(lambda: self._told(result, replay, treatments))
        except (NeedsAnswers, NeedsDice, Refusal) as stopped:
            stop = stopped.with_traceback(None)
        except InTheWay as later:
            if self.action is CHANGE_ARMY and treatments.get(later.entry) is Treatment.RUN_AGAIN:
                result.log.line(f"The report by {later.entry.byline} has to be made again.")
                return await self.follow(result, [*owed_again, later.entry])
            why = f"That upsets “{later.entry.title}”, by {later.entry.byline}"
            stop = for_an_organiser(why, game.battle_number)
        self._reached = max(self._reached, corrector.reached)
        return Corrected(game, result.ask, log, stop, replay)

    def _replay(
        self, result: Run, corrector: Corrector, treatments: Treatments, paying: Prizes
    ) -> Replay:
        opened, game = self.opened, result.game
        since = min((entry.number for entry in [*treatments, *paying]), default=0)
        if self._past is None or not self._past.since or since < self._past.since:
            self._past, self._recalled = Past(opened, since), {}
        # The past sees the battle as it is to be, as if it had always had that result and seats.
        changed = game.copies.changes().items()
        battle = {key: stored for key, stored in changed if kinds.battle_in(key)}
        # A guess lists the dice that come next, so it need go no further than the last run did.
        until = self._reached if result.ask.guessing else None
        return Replay(self._past, corrector, Changes(battle), paying, until, self._recalled)

    async def _treatments(self, was: Battle, now: Battle, roster: int) -> Treatments:
        sql, campaign = self.opened.sql, self.opened.id
        entries = await journal.of_battle(sql, campaign, now.number)
        standing = {e.roster: e for e in entries if e.action == REPORT.name and not e.undone}
        voided = await journal.undone_by_correction(sql, campaign, now.number)
        struck = {e.roster: e for e in reversed(voided) if e.action == REPORT.name}
        amended = roster if self.action.scope is Scope.SEAT else 0
        upset = reports_upset(was, now, standing=standing, struck=struck, amended=amended)
        reports = struck | standing
        treatments = {reports[seat]: upset[seat] for seat in now.rosters if seat in upset}
        # A void of format 2 could leave later steps out, where one of today's only drops them.
        voids = {entry.undone_by for entry in treatments if entry.undone_by}
        lost = await journal.left_out_by(sql, campaign, voids)
        return dict.fromkeys(lost, Treatment.RUN_AGAIN) | treatments

    async def _check_are_latest(self, reports: Treatments, game: AnyGame) -> None:
        sql, campaign = self.opened.sql, self.opened.id
        for entry in reports:
            (latest,) = await journal.latest_of_action(sql, campaign, REPORT.name, entry.roster, 1)
            if latest.number != entry.number:
                who = "You have" if entry.roster == game.roster_id else "Another side has"
                raise for_an_organiser(f"{who} reported battle {latest.battle} since", entry.battle)

    def _told(self, result: Run, replay: Replay, treatments: Treatments) -> Log:
        """The action's log, with all that has followed from it."""
        opened, game, log = self.opened, result.game, result.log.copy()
        was = opened.game()
        now = opened.game_with(game.copies.changes() | replay.documents).read_only()
        if not opened.is_organiser and (short := changes.new_shortfall(was, now, replay.rosters)):
            raise for_an_organiser(f"That would leave {short}", game.battle_number)
        telling.tell(replay, was, now, log, treatments)
        if not (log.notes or replay.documents):
            raise Refusal("Nothing is different, so change something or cancel.")
        if not log.strikes:
            log.pings += game.battle.players
        return log


def _mark_reports(game: AnyGame, replay: Replay, treatments: Treatments) -> None:
    for revision in replay.revisions:
        entry = revision.was
        if entry in treatments and entry.action == REPORT.name:
            reported = None if revision.left_out else datetime.fromtimestamp(entry.at, UTC)
            game.battle.seat(entry.roster).reported = reported
