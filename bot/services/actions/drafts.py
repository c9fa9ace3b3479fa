"""A draft is only the answers so far: who may hold one, and how answers get into it."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import ValidationError

from bot.services.open_campaign import OpenCampaign, require_active, require_channel
from bot.services.request import Field
from rules.campaign.documents import Model
from rules.campaign.game import AnyGame, Person
from rules.campaign.system import AnyAction, AnySystem, Scope
from rules.engine.ask import Due
from rules.engine.questions import Counts, Form, Many, Question, Raw
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Target
from rules.engine.text import count
from rules.season import action_named
from storage import drafts, secrets

_FORMAT = 2


class NotOnOffer(Exception):
    """A control, which anyone can forge, named a question or option that the form has not got."""


def question_at(form: Form, field: Field) -> Question[Any]:
    if field.question >= len(form.questions):
        raise NotOnOffer
    return form.questions[field.question]


def _ids_at(question: Question[Any], field: Field) -> list[str]:
    ids = {str(position): option.id for position, option in enumerate(question.options)}
    if not ids.keys() >= {*field.values} or not (field.values or isinstance(question, Many)):
        raise NotOnOffer
    return [ids[position] for position in field.values]


class Draft(Model):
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
    """Shown filled in, but not yet given as answers."""
    take_defaults: bool = False
    rolled: bool = False
    bound_by: list[str] = []
    """The keys that had been answered when dice were last rolled."""

    @property
    def holder(self) -> str:
        """Whose dice these are: a roster's, a player's who is founding one, or the campaign's."""
        return f"r{self.roster}" if self.roster else f"p{self.player.id}"

    @property
    def resume(self) -> Target:
        return Target("resume", self.action, self.subject[:40], self.roster, self.battle)

    def upgrade(self, system: AnySystem) -> None:
        """Bring a report that was begun under format 1 to today's questions."""
        if self.format == 1:
            self.answers = system.upgrade_report(self.answers)
            self.defaults = system.upgrade_report(self.defaults)
        self.format = _FORMAT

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
        for field in fields:
            question = question_at(form, field)
            raw: Raw = "".join(field.values)
            if options := question.options:
                chosen = _ids_at(question, field)
                if not isinstance(question, Many):
                    raw = chosen[0]
                elif field.offered:
                    shown = {
                        option.id for option in options[field.offered.start : field.offered.stop]
                    }
                    raw = [*(c for c in self.filled(question) or [] if c not in shown), *chosen]
                else:
                    raw = chosen
            partial = field.offered and isinstance(question, Many)
            (self.defaults if hold or partial else self.answers)[question.key] = raw

    def count(self, form: Form, field: Field, *, take: bool) -> None:
        """One tap on a count. It builds on what is stored, so taps on an old screen count too."""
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
        return Draft.model_validate_json(row.body) if row else None
    except ValidationError:  # Another release wrote it. It starts again, and keeps its dice.
        return None


def action_for(opened: OpenCampaign, name: str) -> AnyAction:
    action = action_named(opened.system, name)
    if action is None:
        raise Refusal(f"{opened.system.title} has no {name.replace('-', ' ')}, so see /help.")
    return action


async def aimed_at(opened: OpenCampaign, action: AnyAction, target: Target) -> Draft:
    """A new draft, with the roster and battle that the command or control means."""
    player, roster, battle = opened.request.player, 0, target.battle
    if action.scope is Scope.CAMPAIGN:
        roster = await opened.roster_id(player) if opened.request.named else 0
    elif target.roster or action.scope is not Scope.PLAYER:
        held = await opened.roster(target.roster)
        roster = held.id
        if held.player != player.id:
            player = Person(held.player, held.player_name)
    if action.scope is Scope.PLAYER:
        roster = await opened.roster_id(player)
    if action.scope in (Scope.PLAYER, Scope.ROSTER):
        battle = 0
    elif action.scope is Scope.UPCOMING:
        battle = await _battle_of_secret(opened, opened.game(roster), battle)
    elif action.scope is not Scope.CAMPAIGN and not battle:
        battle = await _battle_meant(opened, opened.game(roster))
    return Draft(
        format=_FORMAT,
        action=action.name,
        player=player,
        roster=roster,
        battle=battle,
        subject=target.subject,
        payload=opened.request.payload,
        stories=opened.request.stories,
    )


async def _battle_of_secret(opened: OpenCampaign, game: AnyGame, named: int) -> int:
    """A roster holds one secret roll at a time, and asking again shows it until it is revealed."""
    waiting = await opened.read(lambda: game.unreported)
    for battle in waiting:
        if await secrets.of_battle(opened.sql, opened.id, battle.number, game.roster_id):
            return battle.number
    meant = (b for b in waiting if b.number == named or (not named and game.is_tonight(b.opened)))
    live = [battle.number for battle in meant if battle.status == "live"]
    if live:  # One carried over from a void battle.
        await secrets.attach(opened.sql, opened.id, game.roster_id, live[-1])
    return live[-1] if live else named


async def _battle_meant(opened: OpenCampaign, game: AnyGame) -> int:
    waiting = await opened.read(lambda: game.unreported)
    live = [battle.number for battle in waiting if battle.status == "live"]
    if not waiting:
        raise Refusal("You are not in a battle, so open one with /battle start.")
    return live[-1] if live else waiting[-1].number


async def authorise(opened: OpenCampaign, action: AnyAction, draft: Draft) -> None:
    """Run on every click, since a control can be forged and a draft can outlive its premises."""
    if action.organiser:
        opened.require_organiser("do that")
    elif draft.player.id != opened.actor.person.id:
        opened.require_organiser(f"act for {draft.player.name}")
    if not action.any_channel:
        require_channel(opened)
    if not action.even_ended:
        require_active(opened)
    if action.scope is Scope.CAMPAIGN:
        return
    own = draft.player.id == opened.actor.person.id
    if action.scope is Scope.UPCOMING and not own:
        raise Refusal(f"That is secret, so {draft.player.name} has to do it.")
    active = await opened.roster_id(draft.player)
    if active and (action.founds or not draft.roster):
        whose = "You already have" if own else f"{draft.player.name} already has"
        show = Button("Show it", Target("roster", roster=active))
        raise Refusal(f"{whose} a {opened.system.roster_word} here, so open that.", show)
    # An organiser may still close or amend the battles of a retired roster.
    if active != draft.roster and (own or not (action.is_report or action.corrects)):
        raise Refusal("That roster has retired, so ask an organiser to reinstate it.")
    if draft.battle:
        await _check_battle(opened, action, draft)


async def _check_battle(opened: OpenCampaign, action: AnyAction, draft: Draft) -> None:
    battle = await opened.read(lambda: opened.game().battle_of(draft.battle))
    if draft.roster not in battle.rosters:
        raise Refusal(f"You are not in {battle.title}, so leave it to its players.")
    if battle.status == "void":
        raise Refusal(
            f"{battle.title} is void, so open a new one with /battle start or /postbattle."
        )
    if action.scope is not Scope.SEAT and not battle.waits_for(draft.roster):
        amend = Button("Amend", Target("amend", roster=draft.roster, battle=draft.battle))
        raise Refusal(f"Your side of {battle.title} is reported, so use Amend to change it.", amend)
    too_late = action.scope is Scope.UPCOMING and battle.status != "live"
    if too_late and not await secrets.of_battle(opened.sql, opened.id, draft.battle, draft.roster):
        raise Refusal(f"{battle.title} is over, so report it with /postbattle.")
