"""What a commander's Banner destroyed, and the XP for it."""

from rules.common.experience import Earned
from rules.engine.ask import Ask
from rules.engine.questions import Counts, Many, Option
from rules.games.knights.data.models import Commander, Knights
from rules.games.knights.data.tables import KILLS, Kill
from rules.games.knights.data.units import Titan, Unit
from rules.games.knights.report.casualties import units_of_seats

_UNLISTED = Option("unlisted", "Something not listed")


def made_a_kill(game: Knights, commander: Commander) -> Option:
    hint = "Their Banner destroyed a Titan or a whole Banner"
    return Option(f"kill/{commander.id}", f"{game.name_of(commander)} got a kill", hint)


def kill_row(unit: Unit) -> Kill:
    titan = isinstance(unit, Titan)
    return next(row for row in KILLS if row.titan == titan and unit.scale >= row.least_scale)


def ask_kills(game: Knights, ask: Ask, commander: Commander) -> Earned:
    claimed, title = game.side.claimed, f"{game.name_of(commander)}: kills"
    enemies = {c.id: c for c in units_of_seats(game, game.enemies) if c.models[0].id not in claimed}
    options = [
        Option(id, c.name, f"{c.unit.type} · +{kill_row(c.unit).xp} XP")
        for id, c in enemies.items()
    ]
    key, hint = f"kills/{commander.id}", "A Banner counts when wholly destroyed."
    label, least = "What did their Banner destroy?", 0 if ask.is_recalled else 1
    # With no enemy listed this was never asked, so only the count says what it came to.
    counted = [_UNLISTED] if ask.earlier(f"{key}/unlisted") else []
    which = Many(key, label, [*options, _UNLISTED], default=counted, least=least, hint=hint)
    picked = ask.one(title, which)
    victims = [enemies[option.id] for option in picked if option is not _UNLISTED]
    claimed += [model.id for victim in victims for model in victim.models]
    label = "Tap once for each kill"
    by_scale = Counts(f"{key}/unlisted", label, KILLS, most=9, hint=hint, when=_UNLISTED in picked)
    taps = ask.one(title, by_scale)
    kills = [(kill_row(victim.unit).xp, f"destroyed {victim.name}") for victim in victims]
    return kills + [(row.xp, row.name) for row in KILLS for _ in range(taps.get(row.id, 0))]
