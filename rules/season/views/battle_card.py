"""A battle's public card and its Details, always drawn from its present state."""

from collections.abc import Sequence
from dataclasses import replace

from rules.battle import controls
from rules.battle.model import Seat, Status
from rules.battle.secrets import Sealed, may_be_for
from rules.campaign.game import AnyGame
from rules.engine.log import grouped
from rules.engine.sheets import Block, Button, Line, Mention, Menu, Sheet, do, report
from rules.engine.text import dotted
from rules.season.battles.changing_army import other_armies
from rules.season.battles.naming import day_of
from rules.season.ledger.retelling import Retelling
from rules.season.views import spoils
from rules.season.views.spoils import Spoils

_STATUS = {
    Status.LIVE: "In progress",
    Status.PLAYED: "",
    Status.DISPUTED: "⚠️ Disputed: waiting for an organiser",
    Status.VOID: "Void: it counts for nothing",
}
_MOST_NEWS = 8


def _cut_short(lines: Sequence[Line]) -> Sequence[Line]:
    if len(lines) <= _MOST_NEWS:
        return lines
    return [*lines[: _MOST_NEWS - 1], f"…and {len(lines) - _MOST_NEWS + 1} more in Details"]


def _secrets(game: AnyGame, seat: Seat, sealed: Sequence[Sealed]) -> list[str]:
    """A line for each of a seat's secrets in this battle, and each that waits for one."""
    own = [secret for secret in sealed if secret.roster == seat.roster and not game.battle.forfeit]
    here = [secret for secret in own if secret.battle == game.battle_number]
    waiting = [s for s in may_be_for(None, own) if all(s.name != other.name for other in here)]
    return [f"{s.label}: {s.public_value or '🔒 sealed'}" for s in [*here, *waiting]]


def _is_excused(game: AnyGame, seat: Seat) -> bool:
    """Whether a seat's report has nothing to add to a battle that already counts."""
    return game.battle.counts and game.about(seat.roster or 0).has_empty_report(game.battle)


def _seat(game: AnyGame, seat: Seat, sealed: Sequence[Sealed], won: Spoils) -> list[Block]:
    if not seat.roster:
        return [Block(seat.name, small="Guest")]
    side, gains = game.side_of(seat.roster), _cut_short(won.own.get(seat.roster, []))
    player = game.directory.rosters[seat.roster].player_name
    who = dotted(player, won.alliances.get(seat.roster, ""))
    if seat.reported:
        lines = [*gains, *_cut_short(side.news)]
        return [Block(dotted(seat.name, side.summary), lines, dotted(who, "✓ reported"))]
    lines = [*gains, *_secrets(game, seat, sealed)]
    if not game.battle.is_live:
        owes = game.battle.is_played and game.battle.waits_for(seat.roster)
        owing = "yet to report" if owes and not _is_excused(game, seat) else ""
        return [Block(seat.name, lines, dotted(who, owing))]
    first, *more = game.system.side_panel(game.about(seat.roster)) or [Block()]
    return [Block(seat.name, [*first.lines, *lines], who, first.button), *more]


def _panel(game: AnyGame) -> Sheet:
    """What the game puts below the sides."""
    battle = game.battle
    if not battle.is_void and (differences := [*game.system.disagreements(game)]):
        return Sheet(blocks=[Block("The reports differ", differences)])
    return game.system.battle_panel(game) if battle.is_live else Sheet()


def _may_change_army(game: AnyGame) -> bool:
    return any(other_armies(game, seat.roster or 0) for seat in game.battle.waiting)


def cards(game: AnyGame, sealed: Sequence[Sealed]) -> dict[str, Sheet]:
    """The battle's card, under an empty name, and the game's live sheets under theirs."""
    battle, won, panel = game.battle, spoils.of_battle(game), _panel(game)
    has_musters = game.system.action("muster") is not None
    offered = [*controls.buttons(battle, game_has_musters=has_musters), *panel.controls]
    if more := controls.menu(battle, armies_may_change=_may_change_army(game)):
        offered.append(Menu("More…", more))
    blocks = [block for seat in battle.seats_by_team for block in _seat(game, seat, sealed, won)]
    blocks += [replace(block, lines=_cut_short(block.lines)) for block in won.blocks]
    blocks += [replace(block, section=at == 0) for at, block in enumerate(panel.blocks)]
    round_ = f"Round {battle.round}" if battle.round else ""
    card = Sheet(
        dotted(battle.title, battle.mission),
        [battle.summary, battle.score_text, _STATUS[battle.status], *panel.lines],
        blocks,
        offered,
        dotted(won.phase, round_, game.system.battle_label(game)),
        panel.menu_prompt,
    )
    return {"": card, **game.system.live_sheets(game)}


def call_to_report(game: AnyGame, extra: Sequence[Block]) -> tuple[Sheet, list[int]]:
    """The ping that follows `game.roster`'s report, and the players whom it is for."""
    battle, lines, called = game.battle, list[Line](), []
    is_first = sum(bool(seat.reported) for seat in battle.seats) == 1
    owing = [seat for seat in battle.waiting if not _is_excused(game, seat)]
    for seat in battle.waiting if is_first else owing:
        listed = game.directory.rosters[seat.roster or 0]
        told = ", your side is waiting." if seat in owing else ", there is nothing for you to do."
        lines.append((Mention(listed.player, listed.player_name), told))
        called.append(listed.player)
    news = f"{game.seat.name} has reported" if owing else battle.summary_with_score
    buttons = [controls.REPORT_MY_SIDE] if owing else []
    if _may_change_army(game):
        news += f" that {battle.summary_with_score}" if owing else ""
        buttons.append(controls.CHANGE_ARMY)
    return Sheet(lines=[*lines, f"{battle.title}: {news}."], blocks=extra, controls=buttons), called


def _report_in_full(game: AnyGame, seat: Seat) -> list[Block]:
    battle = game.battle
    heading = dotted(seat.name, battle.result(seat.team) if battle.is_played else "")
    if not (seat.roster and seat.reported):
        return [Block(heading, ["No report" if seat.roster else "Guest"], section=True)]
    notes = Retelling.of(game).notes(game.side_of(seat.roster).outcome, seat.reported.timestamp())
    return [
        Block(heading, section=True, button=controls.amend_button(seat.roster)),
        *grouped(notes),
    ]


def details(game: AnyGame, record: Sequence[Block]) -> Sheet:
    """Each side's report in full. `record` has a block for each of the battle's entries."""
    battle, won = game.battle, spoils.of_battle(game)
    blocks = [block for seat in battle.seats_by_team for block in _report_in_full(game, seat)]
    gains = [Block(battle.seat(roster).name, lines) for roster, lines in won.own.items()]
    if gains or won.blocks:
        blocks += [Block("What it came to", section=True), *gains, *won.blocks]
    blocks += [Block("The record", section=True), *record]
    buttons = [Button("Report my side", report())] if battle.waiting else []
    if battle.is_void:
        buttons.append(Button("Restore it", do("void")))
    title, status = dotted(battle.title, battle.mission), "" if battle.is_played else battle.status
    lines: list[Line] = [dotted(battle.summary_with_score, status), (day_of(battle),)]
    return Sheet(title, lines, blocks, buttons, menu_prompt="Open an entry")
