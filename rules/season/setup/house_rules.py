"""One editor for any system's settings."""

from collections.abc import Mapping, Set
from typing import Any, Literal, get_args, get_origin

from annotated_types import Ge, Le

from rules.campaign.documents import Settings
from rules.campaign.game import AnyGame
from rules.common.steps import check_changed
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Number, Option, Pick, Question, Text, YesNo
from rules.engine.sheets import Block, Button, do
from rules.season.battles import days
from rules.season.ledger import current
from rules.season.ledger.phases import settings_in_force
from rules.season.packs.game_rules import changed_settings
from rules.season.packs.preview import setting_lines, setting_text, setting_title

_TIME_ZONE = "time-zone"
AT_CREATION = "new"
"""The subject of `setup`, when it follows `/campaign create`."""


def _values(settings: Settings) -> dict[str, Any]:
    """The settings by name, with a system's own first."""
    return dict(sorted(settings, key=lambda setting: setting[0] in Settings.model_fields))


def in_force(settings: Settings) -> list[str]:
    return setting_lines(type(settings), _values(settings))


def _number(settings: Settings, name: str) -> Number:
    field = type(settings).model_fields[name]
    low: Any = next((rule.ge for rule in field.metadata if isinstance(rule, Ge)), 0)
    high: Any = next((rule.le for rule in field.metadata if isinstance(rule, Le)), 100_000)
    title, hint, value = field.title or name, field.description or "", getattr(settings, name)
    return Number(name, title, low=low, high=high, default=value, hint=hint)


def _question(settings: Settings, name: str, *, may_clear: bool) -> Question[Any]:
    field, value = type(settings).model_fields[name], getattr(settings, name)
    title, hint = field.title or name, field.description or ""
    if field.annotation is bool:
        return YesNo(name, title, default=value, hint=hint, yes="On", no="Off")
    if get_origin(field.annotation) is Literal:
        return Pick(name, title, get_args(field.annotation), default=value, hint=hint)
    if may_clear and type(None) in get_args(field.annotation):
        typed = "" if value is None else str(value)
        return Text(name, title, default=typed, optional=True, hint=hint)
    return _number(settings, name)


def change_settings(
    game: AnyGame, values: Mapping[str, Any], log: Log, by_phase: Set[str] = frozenset()
) -> None:
    settings, were = game.settings, game.settings.model_copy()
    wanted = changed_settings(settings, values)
    for name in values:
        before, value = getattr(were, name), getattr(wanted, name)
        if value != before:
            title = setting_title(type(settings), name)
            log.line(f"{title}: {setting_text(before)} → {setting_text(value)}")
            setattr(settings, name, value)
    game.system.settings_changed(game, were, by_phase, log)


def set_up(game: AnyGame, ask: Ask, log: Log) -> None:
    """The questions that follow `/campaign create`, but for what its pack has settled."""
    system, season = game.system, current.season(game)
    settled = settings_in_force(season) if season.pack and game.subject == AT_CREATION else {}
    if system.presets:
        preset = ask.one("House rules", Pick("preset", "Which rules?", [*system.presets]))
        log.line(f"Playing: {preset}")
        differing = {name for other in system.presets.values() for name in other.model_fields_set}
        unsettled, values = differing - {*settled}, _values(system.presets[preset])
        change_settings(game, {name: values[name] for name in values if name in unsettled}, log)
    names = [name for name in system.asked_at_creation if name not in settled]
    questions = [_question(game.settings, name, may_clear=False) for name in names]
    change_settings(game, dict(zip(names, ask.form("House rules", *questions), strict=True)), log)


def edit_setting(game: AnyGame, ask: Ask, log: Log) -> None:
    settings = game.settings
    options = [
        Option(name, setting_title(type(settings), name), f"Now {setting_text(value)}")
        for name, value in _values(settings).items()
    ]
    if game.system.presets:
        options.append(Option("-", "Switch preset", " or ".join(game.system.presets)))
    options.append(Option(_TIME_ZONE, "Time zone", f"Now {days.zone_name(game)}"))
    now = Block(lines=in_force(settings))
    name = ask.one("House rules", Pick("setting", "Change which?", options), intro=[now]).id
    if name == _TIME_ZONE:
        days.ask_time_zone(game, ask, log)
        return
    if name == "-":
        set_up(game, ask, log)
        return
    question = _question(settings, name, may_clear=True)
    value = ask.one("House rules", question)
    if isinstance(question, Text):
        value = _number(settings, name).read(value) if value else None
    change_settings(game, {name: value}, log)
    check_changed(log)
    log.offers.append(Button("Change another", do("settings")))
