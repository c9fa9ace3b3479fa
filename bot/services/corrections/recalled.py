"""One past entry, with all that running it again takes."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from pydantic import BaseModel, ValidationError

from bot.services.corrections.inputs import Inputs, answers_of
from bot.services.corrections.past import Changes, Past
from bot.services.dice import sealing
from bot.services.dice.faces import Faces
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.documents import unit_id
from rules.campaign.game import AnyGame, Person
from rules.campaign.merging import holds
from rules.campaign.run import Run, run_again
from rules.campaign.system import AnyAction
from rules.engine.ask import Secret
from rules.engine.recall import Recall
from rules.games.old_answers import ANSWER_FORMAT, Conversion
from rules.season import action_named
from rules.season.battles.report import REPORT
from storage import journal


@dataclass
class Recalled:
    past: Past
    entry: journal.Entry
    action: AnyAction
    inputs: Inputs
    faces: Faces
    ask: Recall
    """An `Ask` that answers as the entry did."""
    ids: dict[int, list[int]]
    reproduced: bool = False
    """Today's rules still give its stored result from its original inputs."""

    @classmethod
    async def of(cls, past: Past, entry: journal.Entry) -> Self | None:
        """Recall an entry. None if its inputs were not kept, or if it created a document."""
        opened, wrote = past.opened, past.wrote[entry.number]
        action, inputs = action_named(opened.system, entry.action), Inputs.of(entry)
        if not (action and inputs and all(past.before(key, entry.number) for key in wrote)):
            return None
        faces = await Faces.load(opened, entry.slot, entry.occurrence, f"r{inputs.roster}")
        secrets = (
            await sealing.revealed(opened, inputs.battle, inputs.roster) if inputs.battle else {}
        )
        ask = Recall(
            thrown=faces.thrown,
            secrets=secrets,
            old=answers_of(entry, opened.system),
            sets_values=action.sets_values,
        )
        recalled = cls(past, entry, action, inputs, faces, ask, ids_of(past, entry))
        await recalled._check()
        return recalled

    def with_secrets(self, secrets: Mapping[str, Secret]) -> Self:
        """A copy of this report with secrets that its player now says were for its battle."""
        untrue = {sealing.kept_for_later(secret.label) for secret in secrets.values()}
        remarks = [remark for remark in self.inputs.remarks if remark not in untrue]
        return replace(
            self,
            inputs=self.inputs.model_copy(update={"remarks": remarks}),
            ask=replace(self.ask, secrets={**self.ask.secrets, **secrets}),
        )

    async def _check(self) -> None:
        """Run the entry as it was, to set `reproduced` and learn what its questions then were."""
        # Format 1 does not say which faces had been rolled by then, so both answers are tried.
        for binding in [self.inputs.faces] if self.inputs.faces is not None else [None, ()]:
            ask = replace(self.ask, take_defaults=True, binding=binding)
            first = await self.run(Changes(), ask, self.ids, as_it_was=True)
            self.reproduced = first.stop is None and self._gave_what_is_stored(first.game)
            if self.reproduced:
                break
        assert isinstance(first.ask, Recall)
        self.ask.old = {**self.ask.old, **first.ask.given}
        self.ask.first_asked, self.ask.unbound = first.ask.asked, first.ask.found_unbound

    def _gave_what_is_stored(self, game: AnyGame) -> bool:
        """A report is judged by all but its side, which holds wording that may have changed."""
        wrote = self.past.wrote[self.entry.number]
        if self.entry.action == REPORT.name:
            wrote = {key for key in wrote if kinds.kind_of(key) is not kinds.SIDE}
        for key in wrote:
            stored, made = self.past.after(key, self.entry.number), game.copies.opened.get(key)
            if made is None or stored is None:
                return False
            if Stored.of(made) == stored:
                continue
            then = json.loads(stored.body)
            then.pop("ids_made", None)  # It also counts the ids of entries that no longer stand.
            if not holds(made.model_dump(mode="json"), then):
                return False
        return True

    async def run(
        self,
        changes: Changes,
        ask: Recall,
        ids: Mapping[int, Sequence[int]],
        *,
        as_it_was: bool = False,
    ) -> Run:
        inputs = self.inputs

        def rules(game: AnyGame) -> Run:
            game = replace(game, subject=inputs.subject, payload=inputs.payload)
            game = game.about(inputs.roster, inputs.battle)
            if listed := game.directory.rosters.get(inputs.roster):
                game.player = Person(listed.player, listed.player_name)
            if as_it_was and inputs.format < ANSWER_FORMAT:
                ask.before_asking = Conversion(game, [ask.old], finished=True)
            return run_again(self.action, game, ask, ids)

        return await self.past.seen_by(self.entry, changes, rules, live=inputs.live)


class _IdsMade(BaseModel):
    """The one field of a roster that is wanted here, whatever its game and format."""

    ids_made: int = 0


def ids_made(roster: Stored | None) -> int:
    """How many ids a roster has made, or 0 if it is missing or can't be read."""
    try:
        return _IdsMade.model_validate_json(roster.body).ids_made if roster else 0
    except ValidationError:
        return 0


def ids_between(before: Stored | None, after: Stored | None) -> list[int]:
    return [*range(ids_made(before) + 1, ids_made(after) + 1)]


def _ids_gained(before: Stored | None, after: Stored | None) -> list[int]:
    """The new ids that a roster holds. Its count also takes in those of later, undone entries."""
    return [n for n in ids_between(before, after) if after and f'"{unit_id(n)}"' in after.body]


def ids_of(past: Past, entry: journal.Entry) -> dict[int, list[int]]:
    """By each roster that an entry wrote, the ids that it made. Format 1 did not keep them."""
    kept = Inputs.model_validate_json(entry.inputs).ids if entry.inputs else None
    ids = {}
    for key in (key for key in past.wrote[entry.number] if kinds.kind_of(key) is kinds.ROSTER):
        roster, number = kinds.roster_in(key), entry.number
        if kept is None:
            ids[roster] = _ids_gained(past.before(key, number), past.after(key, number))
        else:
            ids[roster] = kept.get(roster, [])
    return ids
