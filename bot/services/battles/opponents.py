"""Working out whom a player means, and asking what the command left out."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.services.open_campaign import OpenCampaign
from rules.campaign.documents import Battle, Roster
from rules.campaign.game import Person
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Menu, Moment, NewRow, Sheet, Target, whole_number
from rules.engine.text import tidy_name
from rules.season.outcomes import RESULTS
from storage import campaigns

Opponent = Roster | str
"""A roster, or a guest's name."""

_CANCEL = Button("Cancel", Target("dismiss"))


@dataclass(frozen=True, slots=True)
class Against:
    """The opponent in a control's subject: `7`, `guest Sam`, or either after `another `."""

    roster: int = 0
    guest: str | None = None
    another: bool = False
    """The player has said that this is not the game that they reported earlier."""

    _LONGEST_NAME: ClassVar = 32

    @classmethod
    def of(cls, opponent: Opponent, *, another: bool = False) -> Self:
        if isinstance(opponent, str):
            return cls(guest=opponent[: cls._LONGEST_NAME], another=another)
        return cls(opponent.id, another=another)

    @classmethod
    def parse(cls, subject: str) -> Self:
        who = subject.removeprefix("another ")
        guest = who.removeprefix("guest ") if who.startswith("guest ") else None
        return cls(whole_number(who), guest, another=who != subject)

    def __str__(self) -> str:
        who = str(self.roster) if self.guest is None else f"guest {self.guest}"
        return f"another {who}" if self.another else who


def _subject(opponent: Opponent, *, another: bool = False) -> str:
    return str(Against.of(opponent, another=another))


def against(target: Target, opponent: Opponent) -> Target:
    """The target, naming an opponent whom only the command had named."""
    return (
        target if target.battle or target.subject else replace(target, subject=_subject(opponent))
    )


def faces(battle: Battle, roster: Roster, opponent: Opponent) -> bool:
    enemies = battle.team(1 - battle.seat(roster.id).team)
    if isinstance(opponent, str):
        return any(not seat.roster for seat in enemies)
    return any(seat.roster == opponent.id for seat in enemies)


async def meant(
    opened: OpenCampaign,
    roster: Roster,
    waiting: list[Battle],
    target: Target,
    named: Person | None,
) -> Opponent | None:
    """The opponent that the command or control gave, if it gave one."""
    given = Against.parse(target.subject)
    if given.guest is not None:
        return tidy_name(given.guest)
    number = given.roster
    if named:
        # A battle already open comes first, since its roster may have retired since.
        seats = (seat for battle in waiting for seat in battle.seats if seat.player == named.id)
        number = next((seat.roster for seat in seats), 0) or await opened.roster_id(named)
        if not number:
            guest = replace(
                target, subject=_subject(named.name), roster=roster.id, campaign=opened.id
            )
            raise Refusal(
                f"{named.name} has no {opened.system.roster_word} here, so ask them to join first, "
                "or play them as a guest.",
                Button("Play as a guest", guest),
            )
    if number == roster.id:
        raise Refusal("You can't fight yourself, so name the other player as the opponent.")
    return await opened.roster(number) if number else None


def _question(opened: OpenCampaign, roster: Roster, sheet: Sheet) -> Sheet:
    sheet = replace(sheet, controls=[*sheet.controls, _CANCEL])
    return opened.stamp(sheet, Target("", roster=roster.id))


async def ask_who(opened: OpenCampaign, roster: Roster, target: Target) -> Sheet:
    game = opened.game()
    round_ = game.campaign.current_round
    paired = round_.opponent_of(roster.id) if round_ else None
    others = [
        other for other in await opened.read(lambda: game.directory.active) if other.id != roster.id
    ]
    others.sort(key=lambda other: other.id != paired)
    entries = [
        Button(game.name_of(o), replace(target, subject=str(Against(o.id))), hint=o.player_name)
        for o in others
    ]
    entries.append(
        Button("A guest", replace(target, subject=_subject("Guest")), hint="No roster here")
    )
    return _question(
        opened, roster, Sheet("Who is the opponent?", controls=[Menu("Opponent", entries)])
    )


async def _paired_with(opened: OpenCampaign, roster: Roster) -> Roster | None:
    """This round's opponent, while that game is still to be played."""
    round_ = opened.game().campaign.current_round
    if not (round_ and (paired := round_.opponent_of(roster.id))):
        return None
    other = await opened.roster(paired)
    last = await _last_battle(opened, roster, other)
    played = last and last.round == round_.number and last.status != "void"
    return None if played or other.retired else other


async def _last_battle(opened: OpenCampaign, roster: Roster, other: Roster) -> Battle | None:
    number = await campaigns.last_battle(opened.sql, opened.id, roster.id, other.id)
    return await opened.read(lambda: opened.game().battle_of(number)) if number else None


async def ask_about_new_game(opened: OpenCampaign, roster: Roster, target: Target) -> Sheet:
    """No opponent was named. This round's is assumed, and saying how it ended confirms that."""
    paired = None if target.subject or target.name else await _paired_with(opened, roster)
    if paired is None:
        return await ask_who(opened, roster, target)
    other = Button("Another opponent", replace(target, subject=str(Against())))
    return await ask_result(opened, roster, target, paired, other)


async def ask_result(
    opened: OpenCampaign, roster: Roster, target: Target, opponent: Opponent, *more: Button
) -> Sheet:
    """For a battle that is open, `target` names it and `opponent` is only a name to show."""
    target = against(target, opponent)
    buttons = [Button(label, replace(target, name=result)) for result, label in RESULTS.items()]
    game = opened.game()
    ours = await opened.read(lambda: game.name_of(roster))
    theirs = opponent if isinstance(opponent, str) else game.name_of(opponent)
    sheet = Sheet("How did it end?", [f"{ours} v {theirs}"], (), [*buttons, NewRow(), *more])
    return _question(opened, roster, sheet)


async def ask_if_another(
    opened: OpenCampaign, roster: Roster, enemy: Opponent, target: Target
) -> Sheet | None:
    """A second report against the same opponent in one evening may be the same game."""
    last = await _last_battle(opened, roster, roster if isinstance(enemy, str) else enemy)
    if last is None or Against.parse(target.subject).another:
        return None
    reported = last.seat(roster.id).reported
    if last.status == "void" or not reported or not opened.game().is_tonight(reported):
        return None
    if isinstance(enemy, str) and not any(s.name == enemy and not s.roster for s in last.seats):
        return None
    sheet = Sheet(
        "Is this another game?",
        [(f"You reported {last.title} ", Moment(reported), "."), f"{last.summary}."],
        controls=[
            Button(
                "Another game", replace(target, subject=_subject(enemy, another=True)), "primary"
            ),
            Button("Amend that one", Target("amend", subject=target.name, battle=last.number)),
        ],
    )
    return _question(opened, roster, sheet)
