"""`/organiser phase`: ending one phase and opening the next, and naming them."""

from collections.abc import Iterator, Sequence

from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Target, do
from rules.engine.text import count, listed, tidy, tidy_name
from rules.season.battles import forfeits, naming
from rules.season.battles.unreported import lacks_a_report
from rules.season.ledger import current, phase_text, phases
from rules.season.ledger.gain_text import handover_text, log_figures, log_gains, netted
from rules.season.ledger.history import around_the_last_end
from rules.season.ledger.kinds import SEASON
from rules.season.ledger.records import PhaseEnd
from rules.season.packs.models import Pack, PackAward, Phase
from rules.season.packs.names import key
from rules.season.play import attacks, orders
from rules.season.play.purse import pay_currency
from rules.season.setup.adopting import apply_settings, edit, own_pack
from rules.season.setup.renaming import retyped
from rules.season.standings import scored

WHY_FINAL = "is final because it dropped attacks, so put things right with /organiser adjust"
_EDIT = Button("Edit phases", do("phases"))
_NAME_THEM, _END_IT = "Name the phases", "End phase 1"
_CARRY_OVER, _DROP = "Carry them over", "Drop them"
_DROPPED = "Dropped, and not to be played"
_NOTE_IN_FORM = 80
_MOST_NEWS = 6


def _is_shown(phase: Phase) -> bool:
    """Whether the form's one line can hold its note. Any other note is kept as it is."""
    note = phase.note
    return isinstance(note, str) and len(note) <= _NOTE_IN_FORM and "\n" not in note


def _line(phase: Phase) -> str:
    return f"{phase.name}: {phase.note}" if phase.note and _is_shown(phase) else phase.name


def _typed(line: str, was: Phase | None) -> Phase:
    if was and line == _line(was):
        return was
    name, _, note = line.partition(":")
    hidden = was.note if was and not _is_shown(was) else ""
    return (was or Phase(name=name)).edited(name=tidy_name(name), note=tidy(note) or hidden)


def _following(pack: Pack, were: Sequence[Phase | None]) -> Iterator[PackAward]:
    """An award names phases by number, so it has to move with them, and goes if they all do."""
    for award in pack.awards:
        own = [pack.phases[int(number) - 1] for number in award.phases]
        numbers = [number for number, was in enumerate(were, 1) if was in own]
        if numbers or not own:
            yield award.edited(phases=numbers)


def edit_phases(game: AnyGame, ask: Ask, log: Log) -> None:
    pack = own_pack(game)
    old = pack.phases
    question = Text(
        "phases",
        "Phases",
        hint="One a line, in order. A note may follow, as in Landfall: 500 points",
        default="\n".join(map(_line, old)),
        optional=bool(old),
        lines=True,
        limit=limits.PASTE,
    )
    typed = ask.one("Phases", question)
    lines = typed.splitlines() if "\n" in typed or ":" in typed else typed.split(",")
    lines = [line for line in map(tidy, lines) if line]
    # A name from a file may have a colon of its own, so a line left as it came is not split.
    as_shown = {_line(phase): phase.name for phase in old}
    names = [as_shown.get(line) or tidy_name(line.partition(":")[0]) for line in lines]
    pack = retyped(ask, pack, "phases", names)
    by_name = {key(phase.name): phase for phase in pack.phases}
    were = [by_name.get(key(name)) for name in names]
    log.title = "Phases"
    new = [_typed(line, was) for line, was in zip(lines, were, strict=True)]
    edit(game, log, pack, pack.with_awards([*_following(pack, were)]).edited(phases=new))


def next_phase(game: AnyGame, ask: Ask, log: Log) -> None:
    """With no phases yet, the organiser has probably come to name them."""
    if not current.has_phases(game):
        ways = [_NAME_THEM, _END_IT] if current.pack(game) else [_NAME_THEM]
        if ask.one("Phases", Pick("way", "What do you want to do?", ways)) == _NAME_THEM:
            edit_phases(game, ask, log)
            return
    ending = current.phase(game)
    if ending is None:
        raise Refusal(
            "The last phase has ended, so add another or finish with /organiser end.", _EDIT
        )
    if not game.replaying:
        _finish_the_turn(game, ask, log)
    waiting = 0 if game.replaying else _unreported(game.read_only())
    _end(game, log, ending)
    if opening := current.phase(game):
        _open(game, log, opening)
    else:
        log.line("That was the last phase, so later battles earn nothing.", "What next")
        log.news("That was the last phase.")
        log.offers.append(Button("End the campaign", do("end")))
    late = f"Not fully reported: {count(waiting, 'battle')}. A late report still counts here."
    log.private.append(Block(small=late if waiting else "Phases and their notes", button=_EDIT))
    log.buttons.append(Button("Standings", Target("standings")))
    log.pings += [roster.player for roster in game.directory.active]


def _unreported(game: AnyGame) -> int:
    """How many of this phase's battles could still change how it ends."""
    phase = current.season(game).phase
    return sum(
        current.phase_number(game.about(0, battle.number)) == phase and lacks_a_report(game, battle)
        for battle in game.unfinished
        if not battle.is_live
    )


def _finish_the_turn(game: AnyGame, ask: Ask, log: Log) -> None:
    if current.seals(game).rosters:
        raise Refusal("Orders are still sealed, so reveal them first.", orders.REVEAL_ORDERS)
    if not (unplayed := attacks.unplayed(game)):
        return
    lines = [naming.game_line(game, one) for one in unplayed]
    small = "The holder earns from a place until it falls. To award a forfeit, settle it first."
    intro = [Block(lines=lines), Block(small=small, button=Button("Settle", do("settle")))]
    way = Pick("attacks", "What becomes of them?", [_CARRY_OVER, _DROP])
    if ask.one("Unplayed attacks", way, intro=intro) == _DROP:
        log.public.append(Block(_DROPPED, naming.first_games(game, unplayed)))
        forfeits.drop(game, log, unplayed, _DROPPED)
        log.private.append(Block(lines=["❗ Dropping attacks makes this end final, with no undo."]))
        log.is_final = True
    else:
        carried = f"Carried over: {count(len(unplayed), 'attack')}."
        log.line(carried)
        log.news(carried)


def _end(game: AnyGame, log: Log, ending: Phase) -> None:
    season, position = game.document(SEASON), current.next_position(game)
    record = phases.end_phase(current.books(game), position)
    assert isinstance(record.deed, PhaseEnd)
    # A correction says who is now due the prizes, since a late report counts for them too.
    record.deed.paid = (game.attached(PhaseEnd) or record.deed).paid
    current.record_deed(game, record.deed, position=position).phase = record.phase
    ended, opened = around_the_last_end(current.books(game))
    log.title = f"{ending.name} ends"
    log_gains(game, log, ended, [position])
    pay_currency(game, log, record.deed.paid)
    gains = opened.gains(position=position)
    paid = netted(ended, gains)
    news = [handover_text(ended, one) for one in ended.changed_hands(position=position)]
    news += [f"{ended.name_of(move.holder)}: {move}" for move in paid]
    log.summary = f"{ending.name} is over."
    log.headlines += news[:_MOST_NEWS]
    if len(news) > _MOST_NEWS:
        log.news(f"…and {len(news) - _MOST_NEWS} more in Details")
    if ended.pack.ranks:
        leaders = scored.in_brief(ended)[:_MOST_NEWS]
        log.public.append(Block("How it stands", leaders))
        for line in leaders:
            log.line(line, "How it stands")
    if resets := season.ended[-1].resets:
        names = ended.pack.names("counters")
        log.line(listed(names[counter] for counter in resets), "Starting again")
    log_figures(game, log, opened, gains[len(ended.gains(position=position)) :])


def _open(game: AnyGame, log: Log, opening: Phase) -> None:
    heading, told = f"{opening.name} opens", Log()
    apply_settings(game, told, opening.settings)
    lines = [*phase_text.phase_notes(game), *(note.text for note in told.notes)] or ["Play on."]
    for line in lines:
        log.line(line, heading)
    log.public.append(Block(heading, lines))
