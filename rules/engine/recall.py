"""Answering a procedure with what it was told before, when what it runs on has since changed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.engine.ask import Ask
from rules.engine.questions import Number, Question, Raw, Ticks, same


@dataclass
class Recall(Ask):
    """`answers` are the corrector's. A question is put to them if its old answer no longer fits."""

    old: dict[str, Raw] = field(default_factory=dict)
    first_asked: Mapping[str, Question[Any]] = field(default_factory=dict)
    """The questions as they were when the old answers were given."""
    afresh: bool = False
    """Put every question to the corrector, with its old answer filled in."""
    sets_values: bool = False
    binding: Collection[str] | None = None
    """The keys of the only faces that bind a choice of table, as those rolled since must not."""
    unbound: Collection[str] = ()

    recalled: set[str] = field(default_factory=set, init=False)
    found_unbound: set[str] = field(default_factory=set, init=False)
    _forced: dict[str, Raw | None] = field(default_factory=dict, init=False)

    def _raw(self, question: Question[Any]) -> Raw | None:
        key = question.key
        if not question.needed:
            self._forced[key] = super()._raw(question)
            return self._forced[key]
        question.suggested = self.old.get(key)
        if key in self.answers or self.afresh or key not in self.old:
            return super()._raw(question)
        raw = self._still_meant(question, self.old[key])
        if raw is not None:
            self.recalled.add(key)
        return raw

    def earlier(self, key: str) -> Raw | None:
        return self.old.get(key)

    def _still_meant(self, question: Question[Any], raw: Raw) -> Raw | None:
        first = self.first_asked.get(question.key)
        if first and self.sets_values and not same(first.prefill, question.prefill):
            # A figure that was left alone follows. One set over another figure is in doubt.
            return question.prefill if same(raw, first.prefill) else None
        if first is None or not question.options or isinstance(question, Number):
            return raw
        if isinstance(question, Ticks) and not {*question.options} <= {*first.options}:
            return None
        chosen = {raw} if isinstance(raw, str) else {*raw}
        return raw if chosen <= {option.id for option in question.options} else None

    def _keeps_typed_faces(self) -> bool:
        return super()._keeps_typed_faces() if self.afresh else True

    def rolled_on(self, key: str) -> str | None:
        hidden = self.binding is not None and not any(k.startswith(f"{key}#") for k in self.binding)
        table = None if hidden or key in self.unbound else super().rolled_on(key)
        if table is None:
            self.found_unbound.add(key)
        return table

    @property
    def lost(self) -> list[Question[Any]]:
        """The questions whose answers said something, and that this run had no use for."""
        return [
            question
            for key, question in self.first_asked.items()
            if key in self.old
            and key not in self.given
            and not same(self.old[key], question.prefill)
            and not same(self.old[key], self._forced.get(key))
        ]
