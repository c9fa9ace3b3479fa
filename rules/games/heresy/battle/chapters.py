"""Ending a Chapter and opening the next."""

from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Option, Text
from rules.engine.sheets import Block, Sheet
from rules.engine.text import dotted
from rules.games.heresy.battle.liberation import being_liberated
from rules.games.heresy.data.models import Heresy, Member, Registry
from rules.games.heresy.roster import casualties
from rules.season.battles.days import date_text


def _captives(game: Heresy) -> dict[Option, tuple[Registry, Member]]:
    return {
        Option(
            f"{registry.id}/{member.id}",
            member.name,
            f"Of {game.name_of(registry)}, held by {member.character.captor_name}",
        ): (registry, member)
        for registry in game.rosters
        for member in registry.members("captured", game.name_of)
    }


def next_chapter(game: Heresy, ask: Ask, log: Log) -> None:
    chapter, captives = game.state, _captives(game)
    ended = f"Chapter {chapter.number}"
    rescues = [
        option
        for option, (registry, member) in captives.items()
        if member.id in being_liberated(game.about(registry.id))
    ]
    next_name = Text("name", f"A name for Chapter {chapter.number + 1}", optional=True)
    hint = "A captive who is not carried over is a Fatality."
    carry = Many("spared", "Carry which captives over?", [*captives], default=rescues, hint=hint)
    name, spared = ask.form(f"End {ended}", next_name, carry)
    chapter.number, chapter.name = chapter.number + 1, name
    log.title = f"{chapter.title} opens"
    log.line(
        "Each Company may spend RP until its first battle. Conscripted Uniques are free again."
    )
    for option, (registry, member) in captives.items():
        if option in spared:
            casualties.log_member(log, member, "Still a captive: carried over", of=registry)
        else:
            casualties.kill(registry, member, f"{casualties.DIED_A_CAPTIVE} as {ended} ended")
            casualties.log_member(log, member, "💀 Never liberated: a Fatality", of=registry)
    for battle in game.unfinished:
        which = f"{battle.title}: {battle.summary}, {date_text(game, battle.opened)}"
        log.line(which, "Unreported, and carried over")
    if game.unfinished:
        note = (
            "A battle belongs to the Chapter in which it gets its result. "
            "/organiser void strikes one out."
        )
        log.private.append(Block(small=note))
    log.pings += [listing.player for listing in game.directory.active]


def captives(game: Heresy) -> Sheet:
    blocks = [Block(option.name, [option.hint]) for option in _captives(game)]
    return Sheet(
        dotted("Captives", f"Chapter {game.state.number}"),
        ["Each dies when the Chapter ends, unless liberated."] if blocks else [],
        blocks or [Block(lines=["Nobody is held."])],
    )
