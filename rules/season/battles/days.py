"""Picking a day and a time for a game, and the time zone that they are read in."""

from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rules.battle.arranged import When
from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Maybe, Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.text import count

_DAYS_OFFERED = 24
_TIMES = ["09:00", *(f"{half // 2}:{half % 2 * 30:02}" for half in range(20, 43))]
_MORNING, _NOON = time(9), time(12)
_LEAST_NOTICE = timedelta(hours=2)
_REGIONS = ("Europe", "America", "Australia", "Asia", "Africa", "Pacific", "Atlantic", "Indian")


@cache
def _zones() -> list[ZoneInfo]:
    names = sorted(available_timezones())
    return [
        ZoneInfo(name) for region in _REGIONS for name in names if name.startswith(f"{region}/")
    ]


def _city(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def ask_time_zone(game: AnyGame, ask: Ask, log: Log) -> None:
    """The clock narrows hundreds of cities down to those that agree with it now."""
    by_offset: dict[timedelta, list[ZoneInfo]] = {}
    for zone in _zones():
        by_offset.setdefault(game.now.astimezone(zone).utcoffset() or timedelta(), []).append(zone)
    clocks = {
        Option(str(offset.total_seconds()), f"{game.now.astimezone(UTC) + offset:%a %H:%M}"): zones
        for offset, zones in sorted(by_offset.items())
    }
    hint = "This is for the whole campaign."
    clock = Pick("clock", "What time is it now, where you play?", [*clocks], hint=hint)
    zones = clocks[ask.one("Time zone", clock)]
    cities = [Option(zone.key, _city(zone.key), zone.key) for zone in zones]
    hint = "Pick one that changes its clocks when you do."
    chosen = ask.one("Time zone", Pick("city", "Which city's time is that?", cities, hint=hint))
    game.campaign.time_zone = chosen.id
    log.line(f"This campaign keeps {chosen.name} time.")


def zone_name(game: AnyGame) -> str:
    return _city(game.campaign.time_zone) or "not set"


def zone_of(game: AnyGame) -> ZoneInfo:
    """The campaign's time zone, or UTC while it has none."""
    return ZoneInfo(game.campaign.time_zone or "UTC")


def _short(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def date_text(game: AnyGame, moment: datetime) -> str:
    """A day for text that is kept."""
    return _short(moment.astimezone(zone_of(game)).date())


def day_text(game: AnyGame, moment: datetime) -> str:
    """A past day for a label, where Discord can show no timestamp. With no zone, how long ago."""
    if game.campaign.time_zone:
        return date_text(game, moment)
    hours = (game.now - moment) // timedelta(hours=1)
    if hours < 24:
        return f"{count(hours, 'hour')} ago" if hours > 0 else "just now"
    return f"{count(round(hours / 24), 'day')} ago"


def questions(game: AnyGame, agreed: When | None = None) -> tuple[Maybe[Option], Maybe[str]]:
    """The day and the time. Read their answers with `when`."""
    zone = game.campaign.time_zone
    # Until the zone is known, start from the earliest date that it is anywhere.
    today = (game.now.astimezone(zone_of(game)) if zone else game.now - timedelta(hours=12)).date()
    dates = (today + timedelta(days=ahead) for ahead in range(_DAYS_OFFERED))
    days = [Option(day.isoformat(), _short(day)) for day in dates]
    hint = f"{_city(zone)} time" if zone else ""
    day = Maybe("day", "Day", days, none="No day yet")
    at = Maybe("time", "Time", _TIMES, none="No set time", hint=hint)
    if agreed:
        starts = agreed.starts.astimezone(zone_of(game))
        day.default = Option(starts.date().isoformat(), "")
        at.default = f"{starts:%H:%M}" if agreed.has_time else None
    return day, at


def when(game: AnyGame, ask: Ask, log: Log, picked: Option | None, at: str | None) -> When | None:
    if picked is None:
        if at:
            raise Refusal("A time needs a day, so pick one.", question="day")
        return None
    if not game.campaign.time_zone:
        ask_time_zone(game, ask, log)
    day = date.fromisoformat(picked.id)

    def instant(day: date, clock: time) -> datetime:
        return datetime.combine(day, clock, zone_of(game)).astimezone(UTC)

    starts = instant(day, time.fromisoformat(at) if at else _NOON)
    day_ends = instant(day + timedelta(days=1), time())
    if (starts if at else day_ends) <= game.now:
        raise Refusal("That has already passed, so pick a later day or time.", question="day")
    remind_at = min(instant(day, _MORNING), starts - _LEAST_NOTICE)
    return When(starts=starts, has_time=bool(at), day_ends=day_ends, remind_at=remind_at)
