"""A draft is only the answers so far: what it is about, and how answers get into it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import pydantic

from bot.services.core import armies
from bot.services.core.open_campaign import OpenCampaign, require_active, require_channel
from bot.services.core.request import Field
from rules.battle.secrets import takes_waiting_secrets
from rules.campaign.documents import Roster
from rules.campaign.game import AnyGame, Person
from rules.campaign.system import AnyAction, AnySystem, Scope
from rules.engine.ask import Due
from rules.engine.people import unmarked
from rules.engine.questions import Counts, Form, Many, Maybe, Question, Raw
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Target
from rules.engine.stored import Model
from rules.engine.text import count, fold, tidy
from rules.games.old_answers import ANSWER_FORMAT
from rules.season import action_named
from rules.season.battles import permissions
from rules.season.play.people import NAMED_PLAYER
from storage import drafts, secrets


class NotOnOffer(Exception):
    """A control, which anyone can forge, named a question or option that the form has not got."""


def question_at(form: Form, field: Field) -> Question[Any]:
    if field.question >= len(form.questions):
        raise NotOnOffer
    return form.questions[field.question]


def _ids_at(question: Question[Any], field: Field) -> list[str]:
    ids = {str(position): option.id for position, option in enumerate(question.options)}
    is_blank = not field.values and not isinstance(question, Many | Maybe)
    if is_blank or any(position not in ids for position in field.values):
        raise NotOnOffer
    return [ids[position] for position in field.values]


def given(form: Form, field: Field) -> str:
    """What a field says: its text, or the id of the one option that was picked."""
    question = question_at(form, field)
    return "".join(_ids_at(question, field) if question.options else field.values)


class Draft(Model):
    id: int = pydantic.Field(0, exclude=True)
    """The id of its row, or 0 until it is first saved."""
    format: int = 1
    action: str
    player: Person
    roster: int = 0
    battle: int = 0
    subject: str = ""
    stories: dict[str, str] = {}
    payload: str = ""
    answers: dict[str, Raw] = {}
    defaults: dict[str, Raw] = {}
    """Values that are shown filled in, but have not yet been given as answers."""
    take_defaults: bool = False
    rolled: bool = False
    bound_by: list[str] = []
    """The keys that had been answered when dice were last rolled."""

    @property
    def holder(self) -> str:
        """Whose dice these are: a roster's, a player's who is founding one, or the campaign's."""
        return f"r{self.roster}" if self.roster else f"p{self.player.id}"

    @property
    def resume(self) -> Button:
        target = Target("resume", self.action, self.subject[:40], self.roster, self.battle)
        return Button("Continue", target, "primary")

    def game(self, opened: OpenCampaign) -> AnyGame:
        game = opened.game(self.roster, self.battle, self.subject)
        return replace(game, player=self.player, payload=self.payload)

    def upgrade(self, system: AnySystem) -> None:
        """Bring a draft that was begun under format 1 to format 2's questions."""
        if self.format == 1:
            self.answers = system.upgraded(self.action, self.answers)
            self.defaults = system.upgraded(self.action, self.defaults)
            self.format = 2

    def filled(self, question: Question[Any]) -> Raw | None:
        raw = self.answers.get(question.key, self.defaults.get(question.key, question.suggested))
        offered = {option.id for option in question.options}
        if isinstance(raw, list):
            return [chosen for chosen in raw if chosen in offered]
        return raw if raw is not None and (not offered or raw in offered) else question.prefill

    def unanswer(self, keys: Iterable[str]) -> None:
        self.defaults |= {key: self.answers.pop(key) for key in keys if key in self.answers}
        self.take_defaults = False

    def take(self, form: Form, fields: Sequence[Field], *, hold: bool) -> None:
        """Store what came back. What is held, or is part of a longer list, waits for Next."""
        store = self.defaults if hold else self.answers
        for field in fields:
            question = question_at(form, field)
            if not isinstance(question, Many):
                store[question.key] = given(form, field)
            elif part := field.offered:
                shown = {option.id for option in question.options[part.start : part.stop]}
                elsewhere = [
                    ticked for ticked in self.filled(question) or [] if ticked not in shown
                ]
                self.defaults[question.key] = [*elsewhere, *_ids_at(question, field)]
            else:
                store[question.key] = _ids_at(question, field)

    def count(self, form: Form, field: Field, *, take: bool) -> None:
        """Add or take back one of a count. It builds on what is stored, so an old screen works."""
        question = question_at(form, field)
        if not isinstance(question, Counts):
            raise NotOnOffer
        tapped, taps = _ids_at(question, field)[0], [*(self.filled(question) or ())]
        if take and tapped in taps:
            taps.remove(tapped)
        elif not take and taps.count(tapped) < question.most:
            taps.append(tapped)
        self.answers.pop(question.key, None)
        self.defaults[question.key] = taps

    def accept(self, questions: Sequence[Question[Any]]) -> Refusal | None:
        """Give what is filled in as the answers, and name the first question left open."""
        unfilled = [question for question in questions if self.filled(question) is None]
        if unfilled:
            return Refusal(f"“{unfilled[0].label}” still needs an answer.")
        self.answers |= {q.key: raw for q in questions if (raw := self.filled(q)) is not None}
        return None

    def take_name(self, die: Due, name: str) -> Refusal | None:
        """Store a result that was rolled at the table and named, as the face that gives it."""
        names = [*map(fold, die.names)]
        if fold(tidy(name)) not in names:
            return Refusal("That is not on the table, so give its name as your book has it.")
        self.answers[die.key] = [str(names.index(fold(tidy(name))) + 1)]
        return None

    def take_faces(self, due: Sequence[Due], typed: str) -> Refusal | None:
        """Store faces rolled at the table. Small dice may be typed with no spaces."""
        sides = [dice.sides for dice in due for _ in range(dice.count)]
        faces = re.findall(r"[0-9]" if max(sides) < 10 else r"[0-9]{1,9}", typed)
        if len(faces) != len(sides):
            return Refusal(f"That is {count(len(faces), 'face')}, so type exactly {len(sides)}.")
        for face, most in zip(faces, sides, strict=True):
            if not 1 <= int(face) <= most:
                return Refusal(f"A D{most} can't show {face}, so type the faces again.")
        for dice in due:
            self.answers[dice.key], faces = faces[: dice.count], faces[dice.count :]
        return None


def slot(action: AnyAction, draft: Draft) -> str:
    """Drafts, dice and journal entries of the same action on the same things share a slot."""
    holder = "" if action.scope is Scope.CAMPAIGN else draft.holder
    return f"{draft.battle}/{holder}/{action.name}"


def parsed(row: drafts.DraftRow | None) -> Draft | None:
    try:
        return (
            Draft.model_validate_json(row.body).model_copy(update={"id": row.id}) if row else None
        )
    except pydantic.ValidationError:  # Another release's. It starts again, and keeps its dice.
        return None


async def held(opened: OpenCampaign, slot: str) -> Draft | None:
    """The draft that whoever is at the phone has in this slot."""
    return parsed(await drafts.by_slot(opened.sql, opened.id, opened.user, slot))


def action_for(opened: OpenCampaign, name: str) -> AnyAction:
    action = action_named(opened.system, name)
    if action is None:
        raise Refusal(f"{opened.system.title} has no {name.replace('-', ' ')}, so see /help.")
    return action


async def _roster_for(opened: OpenCampaign, action: AnyAction, target: Target) -> Roster | None:
    """The roster that the command or control is about, if it is about one."""
    named = opened.request.named
    if action.founds:
        army = 0 if action.organiser else target.roster
    elif action.scope is Scope.PLAYER or (action.for_named_army and target.subject == NAMED_PLAYER):
        army = await armies.meant(opened, target)
    elif action.scope is Scope.CAMPAIGN:  # A roster only records who was named, so any will do.
        army = min(await opened.armies(named), default=0) if named else 0
    else:
        return await armies.roster_meant(opened, target, action.scope)
    return await opened.roster(army) if army else None


async def aimed_at(opened: OpenCampaign, action: AnyAction, target: Target) -> Draft:
    """A new draft, with the roster and battle that the command or control means."""
    player, roster = opened.request.player, 0
    if meant := await _roster_for(opened, action, target):
        player = armies.player_of(meant)
        is_founding = action.founds or (action.scope is Scope.PLAYER and meant.retired)
        roster = 0 if is_founding else meant.id
    holding = await _holding_secrets(opened, action, roster)
    game = opened.game(roster, target.battle)
    battle = await opened.read(lambda: permissions.battle_for(action, game, holding))
    joining = action.scope is Scope.UPCOMING and battle and battle not in holding
    if joining and await opened.read(lambda: takes_waiting_secrets(game.battle_of(battle))):
        # A roll that was carried over from a void battle joins this one.
        await secrets.attach(opened.sql, opened.id, roster, battle)
    return Draft(
        format=ANSWER_FORMAT,
        action=action.name,
        player=player,
        roster=roster,
        battle=battle,
        subject=unmarked(target.subject),
        payload=opened.request.payload,
        stories=opened.request.stories,
    )


async def _holding_secrets(opened: OpenCampaign, action: AnyAction, roster: int) -> set[int]:
    if action.scope is not Scope.UPCOMING:
        return set()
    return {secret.battle for secret in await secrets.of_roster(opened.sql, opened.id, roster)}


async def authorise(opened: OpenCampaign, action: AnyAction, draft: Draft) -> None:
    game = draft.game(opened)
    permissions.check_person(action, game)
    if not action.any_channel:
        require_channel(opened)
    if not action.even_ended:
        require_active(opened)
    holding = await _holding_secrets(opened, action, draft.roster)
    await opened.read(lambda: permissions.check_roster(action, game, holding))
