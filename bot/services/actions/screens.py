"""The screens of a flow: a form, the dice, the preview and the receipt."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.services.actions.flow import Flow
from bot.services.actions.steps import Step
from bot.services.core.request import Asking, Quiet, Reply
from bot.services.dice import rolling
from rules.battle.model import Battle
from rules.campaign.run import Run
from rules.campaign.system import Scope
from rules.engine import limits
from rules.engine.ask import Due, NeedsAnswers, NeedsDice
from rules.engine.dice import Throw
from rules.engine.log import Log, Note, folded, grouped
from rules.engine.questions import Counts, Form, Pick, Raw, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Sheet, Target
from rules.engine.text import dotted
from rules.season.battles import naming
from storage import journal


def screen_id(result: Run) -> str:
    """Names what a screen shows. A control drawn for another screen is stale."""
    shown: object
    if isinstance(result.stop, NeedsAnswers):
        shown = [(q.key, [option.id for option in q.options]) for q in result.stop.form.questions]
    elif isinstance(result.stop, NeedsDice):
        shown = result.stop.due.key
    else:
        shown = (result.log.title, [(note.heading, note.text) for note in result.log.notes])
    return hashlib.blake2s(repr(shown).encode(), digest_size=5).hexdigest()


def at_the_table(due: Sequence[Due]) -> Form:
    """The form for dice that a player has rolled: their faces, or one result by its name."""
    title, names = "Rolled at the table", sorted({*due[0].names})
    if not names:
        total = sum(dice.count for dice in due)
        faces = Text("faces", f"Faces, in order ({total})", hint="As in 3 5 1", limit=limits.PASTE)
        return Form(title, [faces], rolling.listed(due))
    label, hint = "Which did you roll?", "Look your roll up in your book."
    is_short = 1 < len(names) <= limits.SHORT_LIST
    which = Pick("faces", label, names, hint=hint) if is_short else Text("faces", label, hint=hint)
    return Form(title, [which], [Block(lines=[due[0].label])])


@dataclass(frozen=True)
class Screen:
    flow: Flow
    result: Run
    notice: Refusal | None = None
    rolled: Sequence[Throw] = ()

    def step(self, operation: str, argument: str = "") -> Target:
        subject = str(Step(self.flow.draft.id, screen_id(self.result), argument))
        return Target("flow", operation, subject, campaign=self.flow.opened.id)

    @property
    def _battle(self) -> Battle | None:
        """The battle that every screen names, as a correction would leave it."""
        battle = naming.battle_to_name(self.flow.game)
        return self.result.game.battle if battle and self.flow.action.corrects else battle

    def _which_battle(self) -> list[Block]:
        battle = self._battle
        return [Block(small=naming.battle_line(battle, self.flow.draft.roster))] if battle else []

    def _sheet(self, title: str, blocks: Sequence[Block], *first: Button, small: str = "") -> Sheet:
        flow, top = self.flow, self._which_battle()
        if self.notice:
            sentence = self.notice.sentence
            spans = (sentence,) if isinstance(sentence, str) else sentence
            top.append(Block(lines=[("⚠️ ", *spans)], button=next(iter(self.notice.buttons), None)))
        controls = list(first)
        if flow.may_go_back(self.result):
            controls.append(Button("Back", self.step("back")))
        if not flow.bound_by_dice:
            controls.append(Button("Cancel", self.step("cancel")))
        whose = dotted(flow.army_to_name, flow.draft.player.name if flow.for_another else "")
        lines = [f"For {whose}"] if whose else []
        sheet = Sheet(title, lines, [*top, *rolling.blocks(self.rolled), *blocks], controls, small)
        return flow.opened.for_campaign(sheet, self.step("show"), roster=flow.draft.roster)

    async def form(self, form: Form, *, may_pop_up: bool) -> Asking:
        draft, battle = self.flow.draft, self._battle
        filled = {question.key: draft.filled(question) for question in form.questions}
        which_battle = naming.battle_label(self.flow.game, battle, draft.roster) if battle else ""
        shown = [t for t in self.rolled if all(q.shows_dice(t.key) for q in form.questions)]
        sheet, confirm = replace(self, rolled=shown)._sheet(form.title, form.intro), None
        if outcome := await self._outcome_with_none(form, filled):
            sheet = self._previewing(outcome.log, outcome.log.notes)
            confirm = Button("Confirm", self.step("confirm", screen_id(outcome)), "success")
        return Asking(
            sheet,
            form,
            filled,
            set(draft.answers),
            self.step,
            due=await self._dice_after(form, filled),
            confirm=confirm,
            may_pop_up=may_pop_up and not (self.notice or self.rolled),
            table_dice=self.flow.game.settings.table_dice,
            about=dotted(self.flow.army_to_name, which_battle),
        )

    async def _outcome_with_none(self, form: Form, filled: Mapping[str, Raw | None]) -> Run | None:
        """A last count that stays at 0 is confirmed from its own screen, which saves a tap."""
        action, (count, *others) = self.flow.action, form.questions
        if others or filled[count.key] or action.corrects or not action.confirm:
            return None
        often_none = isinstance(count, Counts) and count.often_none
        return await self.flow.outcome_if({count.key: []}) if often_none else None

    async def _dice_after(self, form: Form, filled: Mapping[str, Raw | None]) -> str:
        """Where a form is answered on its message, one tap can give the answers and roll."""
        given = {key: raw for key, raw in filled.items() if raw is not None}
        on_message = form.inline or len(filled) <= 2 or isinstance(form.questions[-1], Counts)
        is_ready = len(given) == len(filled) and isinstance(self.result.stop, NeedsAnswers)
        return rolling.in_brief(await self.flow.dice_due(given)) if on_message and is_ready else ""

    def dice(self, due: Sequence[Due]) -> Sheet:
        buttons = [Button("Roll", self.step("roll"), "primary")]
        if self.flow.game.settings.table_dice:
            buttons.append(Button("I rolled at the table", self.step("table")))
        small = "Rolled in the channel, once. Back and Cancel keep the same faces."
        return self._sheet("Dice", rolling.listed(due), *buttons, small=small)

    def preview(self, *, in_full: bool = False) -> Sheet:
        log = self.result.log
        notes = log.notes if in_full else log.brief or log.notes
        buttons = [Button("Confirm", self.step("confirm"), "success")]
        if notes != log.notes:
            buttons.append(Button("Details", self.step("details")))
        return self._previewing(log, notes, *buttons)

    def _previewing(self, log: Log, notes: Sequence[Note], *buttons: Button) -> Sheet:
        blocks = [*folded(notes), *log.private] or [Block(lines=["Nothing changes."])]
        title, small = log.title or self.flow.action.title, "Nothing is saved until you confirm."
        return self._sheet(title, blocks, *buttons, small=small)

    def receipt(self, made: journal.Entry | None) -> Reply:
        flow, log, game = self.flow, self.result.log, self.result.game
        controls = [*log.offers, *log.shortcuts]
        if flow.action.scope is not Scope.CAMPAIGN and flow.action.confirm:
            controls.append(Button("Roster", Target("roster")))
        if made and made.undoable:
            controls.append(Button("Undo", Target("undo", subject=str(made.number))))
        # What was just previewed, and is now in the channel, need not be read a third time.
        told = [] if flow.action.confirm else [*rolling.blocks(self.rolled), *grouped(log.notes)]
        blocks = [*self._which_battle(), *told, *log.private]
        title = log.title or flow.action.title
        sheet = Sheet(title, ["✓ Saved"] if made else [], blocks, controls)
        source = Target("entry", subject=str(made.number)) if made else Target("")
        sheet = flow.opened.for_campaign(
            sheet, source, roster=game.roster_id, battle=game.battle_number
        )
        if flow.action.confirm or log.private or log.offers or self.rolled or not made:
            return sheet
        return Quiet(sheet, posts=flow.action.announce or bool(log.shortcuts) or flow.for_another)
