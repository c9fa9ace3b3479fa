"""What follows an amendment, a ruling or a claim taken back: all that it upsets, in order."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial

from bot.services.core.open_campaign import OpenCampaign
from bot.services.corrections import differences
from bot.services.corrections.corrector import Corrector, NeedsDecision
from bot.services.corrections.past import Changes, Past
from bot.services.corrections.recalled import Recalled
from bot.services.corrections.replay import Replay
from rules.battle.model import Battle
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.run import Run
from rules.campaign.system import AnyAction, Scope
from rules.corrections.upsets import Treatment, reports_upset
from rules.engine.ask import NeedsAnswers, NeedsDice
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Target
from rules.engine.text import count
from rules.season import action_named
from rules.season.battles.report import REPORT
from rules.season.ledger.retelling import Retelling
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

    async def follow(self, result: Run) -> Run:
        """Carry on from the finished run of the action itself, with the same draft and dice."""
        opened, game = self.opened, result.game
        if struck := result.log.strikes:
            made = await journal.touching(opened.sql, opened.id, struck, 0)
            treatments, header = dict.fromkeys(made, Treatment.LEAVE_OUT), {}
        else:
            was = opened.game().battle_of(game.battle_number)
            treatments = await self._treatments(was, game.battle, game.roster_id)
            header = {kinds.BATTLE.key(battle=game.battle_number): Stored.of(game.battle)}
        if not treatments:
            return result
        revived = await self._revived(treatments)
        self._past = self._past or Past(opened, min(entry.number for entry in treatments))
        replay = Replay(
            self._past,
            Corrector(result.ask, partial(self._may_decide, game.roster_id)),
            Changes(header),
            # A guess lists the dice that come next, so it need go no further than the last run did.
            until=self._reached if result.ask.guessing else None,
            recalled=self._recalled,
        )
        stop: NeedsAnswers | NeedsDice | Refusal | None = None
        try:
            await self._check_allowed(treatments, game.roster_id)
            await replay.run(revived | treatments)
            if not result.ask.guessing:
                await self._sum_up(result, replay, treatments)
        except (NeedsAnswers, NeedsDice, Refusal) as stopped:
            stop = stopped.with_traceback(None)
        except NeedsDecision as later:
            stop = Refusal(
                f"That upsets entry {later.entry.number} ({later.entry.title}), "
                "which is not yours, so ask an organiser to use /organiser amend."
            )
        self._reached = max(self._reached, replay.corrector.reached)
        return Corrected(game, result.ask, result.log, stop, replay)

    def _may_decide(self, roster: int, entry: journal.Entry) -> bool:
        """An organiser may decide about any entry, and a player only about their own."""
        action = action_named(self.opened.system, entry.action)
        own = entry.roster == roster and not (action and action.organiser)
        return own or self.opened.is_organiser

    async def _treatments(self, was: Battle, now: Battle, roster: int) -> Treatments:
        entries = await journal.of_battle(self.opened.sql, self.opened.id, now.number)
        standing = {e.roster: e for e in entries if e.action == REPORT.name and not e.undone}
        voided = await journal.undone_by_correction(self.opened.sql, self.opened.id, now.number)
        struck = {e.roster: e for e in reversed(voided) if e.action == REPORT.name}
        amended = roster if self.action.scope is Scope.SEAT else 0
        upset = reports_upset(was, now, standing=standing, struck=struck, amended=amended)
        reports = struck | standing
        return {reports[seat]: upset[seat] for seat in now.rosters if seat in upset}

    async def _revived(self, treatments: Treatments) -> Treatments:
        """Restoring a battle brings back whatever later entries lost when it was voided."""
        opened, first = self.opened, min(entry.number for entry in treatments)
        voids = {entry.undone_by for entry in treatments if entry.undone_by}
        lost = [
            e for by in voids for e in await journal.before_correction(opened.sql, opened.id, by)
        ]
        struck = {entry.number for entry in treatments}
        return {e: Treatment.RUN_AGAIN for e in lost if e.number > first and e.number not in struck}

    async def _check_allowed(self, treatments: Treatments, roster: int) -> None:
        opened = self.opened
        if opened.is_organiser:
            return
        for entry in treatments:
            (latest,) = await journal.latest_of_action(
                opened.sql, opened.id, REPORT.name, entry.roster, 1
            )
            if latest.number != entry.number:
                who = "You have" if entry.roster == roster else "Another side has"
                raise Refusal(
                    f"{who} reported battle {latest.battle} since, so ask an organiser to use "
                    "/organiser amend."
                )

    async def _sum_up(self, result: Run, replay: Replay, treatments: Treatments) -> None:
        game, log = result.game, result.log
        rosters = await differences.of_rosters(self.opened, replay.documents)
        log.pings += rosters.pings
        if not log.strikes:
            retelling = await self.opened.read(lambda: Retelling.of(game))
            differ = bool(rosters.notes)
            _sum_up_reports(result, replay, treatments, retelling, rosters_differ=differ)
        for before, after in replay.learned:
            game.permanent.learn_from(after, unless_in=before)
        log.notes += [*rosters.notes, *replay.log.notes]
        if not (log.notes or replay.documents):
            raise Refusal("Nothing is different, so change something or cancel.")
        redone = [revision.entry for revision in replay.revisions if not revision.left_out]
        if later := sum(not entry.battle or entry.battle != game.battle_number for entry in redone):
            log.line(f"{count(later, 'later entry', 'later entries')} worked out again", "Kept")


def _sum_up_reports(
    result: Run,
    replay: Replay,
    treatments: Treatments,
    retelling: Retelling,
    *,
    rosters_differ: bool,
) -> None:
    """Where the rosters' own differences tell the story, the reports' are only previewed."""
    battle, log = result.game.battle, result.log
    revised = {revision.entry.number: revision for revision in replay.revisions}
    for entry in treatments:
        revision, seat = revised[entry.number], battle.seat(entry.roster)
        seat.reported = None if revision.left_out else datetime.fromtimestamp(entry.at, UTC)
        lines = differences.of_report(entry, revision.entry)
        lines = [retelling.text(line, entry.at) for line in lines]
        if rosters_differ:
            log.private.append(Block(f"The report of {seat.name}" if lines else "", lines))
        else:
            for line in lines:
                log.line(line, f"The report of {seat.name}")
    log.pings += [seat.player for seat in battle.seats if seat.player]
    log.buttons.append(Button("Details", Target("details", battle=battle.number)))
