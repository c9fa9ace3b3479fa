"""Starting an action, and every click after that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from bot.services.actions import drafts
from bot.services.actions.army_flow import ChangeArmyFlow
from bot.services.actions.drafts import Draft, NotOnOffer, question_at
from bot.services.actions.finish import finish
from bot.services.actions.flow import Flow
from bot.services.actions.report_flow import ReportFlow
from bot.services.actions.screens import Screen, at_the_table, screen_id
from bot.services.actions.steps import Step
from bot.services.core.open_campaign import OpenCampaign, reading, writing
from bot.services.core.request import Asking, Field, Quiet, Reply, Request
from bot.services.corrections.rehearsal import Rehearsal, Unrehearsed
from bot.services.lore import writing as lore
from bot.services.views import rosters
from rules.campaign.run import Run
from rules.engine.ask import NeedsAnswers, NeedsDice
from rules.engine.dice import Throw
from rules.engine.questions import Form, Raw
from rules.engine.refusal import Refusal
from rules.engine.sheets import Sheet, Target, battle_story, whole_number
from rules.season.battles.changing_army import CHANGE_ARMY
from rules.season.battles.report import REPORT
from storage import drafts as stored_drafts

_MOVED_ON = Refusal("That screen had moved on. This is where you are now.")
_OUTCOME_CHANGED = Refusal("Something changed since that preview, so check this one.")
_FLOWS = {REPORT.name: ReportFlow, CHANGE_ARMY.name: ChangeArmyFlow}


async def _open(opened: OpenCampaign, draft: Draft, rehearsal: Rehearsal | None = None) -> Flow:
    action = drafts.action_for(opened, draft.action)
    kind = _FLOWS.get(action.name, Flow)
    return await kind.open(opened, action, draft, rehearsal if action.corrects else None)


async def start(request: Request, target: Target) -> Reply:
    if target.name == "story":  # On cards that format 1 posted.
        opened = await reading(request, target.campaign)
        return await lore.follow(opened, replace(battle_story(), battle=target.battle))
    async with writing(request, target.campaign, anywhere=True, even_ended=True) as opened:
        return await begin(opened, target)


async def resume(request: Request, target: Target) -> Reply:
    """The Continue button of a dice message. A draft that is gone restarts, with the same dice."""
    async with writing(request, target.campaign) as opened:
        return await begin(opened, target, resuming=True)


async def begin(
    opened: OpenCampaign,
    target: Target,
    *,
    take_defaults: bool = False,
    resuming: bool = False,
    assumed: Mapping[str, Raw] | None = None,
) -> Reply:
    """Start the action that a target names. Some resume a draft instead."""
    action = drafts.action_for(opened, target.name)
    draft = await drafts.aimed_at(opened, action, target)
    draft = await _FLOWS.get(action.name, Flow).draft_to_use(
        opened, action, draft, resuming=resuming
    )
    draft.take_defaults |= take_defaults
    draft.answers = {**(assumed or {}), **draft.answers}
    flow = await _open(opened, draft)
    if wait := await flow.blocking_screen(confirming=False):
        return wait
    if resuming and action.rolls_at_once and not flow.faces.thrown:
        raise Refusal("That is already finished, so there is nothing to continue.")
    return await _advance(flow, roll=action.rolls_at_once)


async def complete(opened: OpenCampaign, target: Target) -> None:
    """Run and confirm, with no screen, an action that has nothing to ask or roll."""
    action = drafts.action_for(opened, target.name)
    flow = await _open(opened, await drafts.aimed_at(opened, action, target))
    result = await flow.run()
    if result.stop is None:
        await finish(flow, result)


async def click(request: Request, target: Target) -> Reply:
    rehearsal = Rehearsal()
    while True:
        try:
            return await _click(request, target, rehearsal)
        except Unrehearsed as wanted:
            await rehearsal.perform(wanted)


async def _click(request: Request, target: Target, rehearsal: Rehearsal) -> Reply:
    number, drawn_for, argument = Step.parse(target.subject)
    async with writing(request, target.campaign, anywhere=True, even_ended=True) as opened:
        row = await stored_drafts.by_id(opened.sql, opened.id, opened.user, number)
        if not (draft := drafts.parsed(row)):
            raise Refusal("That form is finished or closed, so start again if you still need it.")
        flow = await _open(opened, draft, rehearsal)
        if target.name == "cancel" and not flow.bound_by_dice:
            # What else has rolled is still owed, so its dice message keeps Continue.
            await (flow.abandon() if flow.action.corrects else flow.discard())
            kept = "Dice already rolled will come back the same." if flow.draft.rolled else ""
            return flow.cancelled(kept)
        now = await flow.run()
        if screen_id(now) != drawn_for:
            notice = _OUTCOME_CHANGED if target.name == "confirm" and not now.stop else _MOVED_ON
            return await _advance(flow, notice=notice)
        try:
            return await _operate(flow, now, target.name, argument)
        except NotOnOffer:
            raise Refusal("That answer was not on offer, so pick one from the form.") from None


async def _operate(flow: Flow, now: Run, operation: str, argument: str) -> Reply:
    fields = flow.opened.request.fields
    if operation == "back" and flow.may_go_back(now):
        partly = now.stop.form.questions if isinstance(now.stop, NeedsAnswers) else []
        flow.draft.unanswer([*(question.key for question in partly), *now.ask.trail[-1]])
        return await _advance(flow, may_pop_up=False)
    if operation == "confirm" and now.stop is None:
        return await flow.blocking_screen(confirming=True) or await _finish(flow, now)
    if operation == "details" and now.stop is None:
        return Screen(flow, now).preview(in_full=True)
    form = now.stop.form if isinstance(now.stop, NeedsAnswers) else None
    if form and (reply := await _on_form(flow, now, form, operation, argument)):
        return reply
    if operation == "roll":
        return await _advance(flow, roll=True, roll_on=bool(argument and form and form.roll_on))
    if operation in ("table", "faces") and flow.game.settings.table_dice:
        return await _table_dice(flow, fields)
    return await _advance(flow, may_pop_up=False)


async def _on_form(flow: Flow, now: Run, form: Form, operation: str, argument: str) -> Reply | None:
    """Carry out a control of a form. None if the flow now goes on to the dice that follow it."""
    fields = flow.opened.request.fields
    if operation in ("answer", "next"):
        return await _answer(flow, form, fields, keep=operation == "next")
    if operation == "confirm":
        return await _confirm_as_filled_in(flow, form, previewed=argument)
    if operation in ("roll", "table"):
        problem = flow.draft.accept(form.questions)
        return await _advance(flow, notice=problem) if problem else None
    if operation in ("add", "take"):
        for field in fields:
            flow.draft.count(form, field, take=operation == "take")
        await flow.save()
    opening, window = operation == "open", whole_number(argument)
    asking = await Screen(flow, now).form(form, may_pop_up=opening)
    return replace(asking, asked_for=opening, window=window, taking_back=operation == "less")


async def _confirm_as_filled_in(flow: Flow, form: Form, *, previewed: str) -> Reply:
    """Confirm from a form's own screen, if its answers still come to what it previewed."""
    problem = flow.draft.accept(form.questions)
    outcome = None if problem or flow.action.corrects else await flow.outcome_if({})
    if outcome is None or screen_id(outcome) != previewed:
        return await _advance(flow, notice=problem or _OUTCOME_CHANGED)
    return await flow.blocking_screen(confirming=True) or await _finish(flow, outcome)


async def _answer(flow: Flow, form: Form, fields: Sequence[Field], *, keep: bool) -> Reply:
    """Store a menu's, button's or modal's answers or, with `keep`, those already filled in."""
    notice = None
    questions = [question_at(form, field) for field in fields]
    if keep:
        notice = flow.draft.accept(questions)
    else:
        on_a_menu = len(questions) == 1 and bool(questions[0].options)
        flow.draft.take(form, fields, hold=form.inline and on_a_menu)
    # A flow that its dice have bound rolls on, with no further tap, after each answer.
    reply = await _advance(flow, notice=notice, roll=flow.bound_by_dice)
    if isinstance(reply, Asking) and fields and (offered := fields[0].offered):
        return replace(reply, window=offered.start)
    return reply


async def _table_dice(flow: Flow, fields: Sequence[Field]) -> Reply:
    now = await flow.run()
    if not isinstance(now.stop, NeedsDice):
        return await _advance(flow)
    due = await flow.dice_due({}) or [now.stop.due]
    due = [*takewhile(lambda dice: not dice.names, due)] or due[:1]
    form = at_the_table(due)
    if not fields:
        await flow.save()
        asking = await Screen(flow, now).form(form, may_pop_up=True)
        return replace(asking, asked_for=True, submit="faces")
    said, draft = drafts.given(form, fields[0]), flow.draft
    problem = draft.take_name(due[0], said) if due[0].names else draft.take_faces(due, said)
    return await _advance(flow, notice=problem)


async def _advance(
    flow: Flow,
    *,
    roll: bool = False,
    roll_on: bool = False,
    notice: Refusal | None = None,
    may_pop_up: bool = True,
) -> Reply:
    """Run as far as the answers go, then commit or show what is needed next."""
    result = await (flow.roll(roll_on=roll_on) if roll else flow.run())
    rolled: Sequence[Throw] = result.ask.drawn
    if isinstance(result.stop, Refusal) and flow.may_go_back(result):
        notice = result.stop
        flow.draft.unanswer(_to_answer_again(flow, result.ask.trail, notice))
        result = await flow.run()
    stop = result.stop
    if isinstance(stop, Refusal):
        return await _dead_end(flow, stop, keep_changes=bool(rolled) or flow.bound_by_dice)
    if stop is None and not flow.action.confirm:
        return await _finish(flow, result)
    if isinstance(stop, NeedsAnswers) and stop.invalid:
        notice = next(iter(stop.invalid.values()))
        flow.draft.unanswer(stop.invalid)
    await flow.save()
    screen = Screen(flow, result, notice, rolled)
    if isinstance(stop, NeedsAnswers):
        return await screen.form(stop.form, may_pop_up=may_pop_up)
    return screen.dice(await flow.dice_due({}) or [stop.due]) if stop else screen.preview()


def _to_answer_again(flow: Flow, trail: list[list[str]], refusal: Refusal) -> list[str]:
    """The screen that caused a refusal. Answers on later screens stay, unless dice bind it."""
    causes = (keys for keys in trail if refusal.question in keys)
    cause = next(causes, trail[-1])
    return trail[-1] if flow.is_final(cause) else cause


async def _finish(flow: Flow, result: Run) -> Reply:
    made = await finish(flow, result)
    if then := result.log.then:
        roster, battle = then.roster or flow.draft.roster, then.battle or flow.draft.battle
        sheet = await rosters.view(flow.opened, replace(then, roster=roster, battle=battle))
        return Quiet(sheet, posts=flow.for_another)
    return Screen(flow, result, rolled=result.ask.drawn).receipt(made)


async def _dead_end(flow: Flow, refusal: Refusal, *, keep_changes: bool) -> Sheet:
    """Show a refusal that no earlier answer can mend. Raising it would roll back any new dice."""
    refusal = refusal.for_roster(flow.draft.roster)
    if not keep_changes:
        raise refusal
    await flow.abandon()
    return Sheet(lines=[refusal.sentence], controls=refusal.buttons)
