"""After a battle, in the rules' order: tests, casualties, Fruits, XP, ranks, honours and RP."""

from collections.abc import Sequence

from rules.common.forces.experience import tally_xp
from rules.common.forces.reports import announce, close_report
from rules.engine.ask import Ask
from rules.engine.dice import D6
from rules.engine.log import Log
from rules.engine.sheets import Button, do
from rules.engine.text import count, find
from rules.games.heresy.battle import conscripts, liberation
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Heresy, Member, Unit
from rules.games.heresy.report.account import Account, allowance, ask_account, marked_question
from rules.games.heresy.report.kills import Kills
from rules.games.heresy.report.victory import Spoils, spoils_of
from rules.games.heresy.roster import casualties, internment, spending
from rules.games.heresy.roster.honours import HONOURS
from rules.games.heresy.roster.requisitions import ALL


def post_battle(game: Heresy, ask: Ask, log: Log) -> None:
    registry = game.roster
    casualties.settle_shares(registry)  # Formats 1 and 2 kept none for those already gone.
    account, paid = ask_account(game, ask, log), allowance(game)
    _end_until_next_battle(game, log, account.army)
    liberation.recuperate(game, ask, log, account.army)
    freed = liberation.resolve(game, ask, log)

    questions = map(casualties.demise_question, account.slain)
    demises = ask.form("Casualty Survival", *questions, inline=True)
    devastated = [unit for unit in account.destroyed if not _passes_out_of_action(ask, log, unit)]
    for member, demise in zip(account.slain, demises, strict=True):
        roll = casualties.roll_survival(ask, log, f"survival/{member.id}", member, demise)
        casualties.apply_survival_roll(game, ask, log, member, roll)

    spoils = spoils_of(game, ask, log, account, freed)

    earning = [u for u in account.army if paid.pays(u) and not u.unique and u not in devastated]
    marked = _marked_for_greatness(ask, account, spoils, earning)
    owed_before = {unit.id: unit.honours_owed for unit in account.army}
    for unit in account.army:
        unit.battles += 1
        if not unit.unique:
            _experience(
                game, log, account, unit, marked=unit in marked, devastated=unit in devastated
            )

    HONOURS.settle(game, ask, log, [u for u in account.army if u.honours_owed > owed_before[u.id]])
    casualties.settle_shares(registry)
    _requisition_points(game, log, account, spoils)
    conscripts.remember(game, log)
    close_report(game, log, account.army, paid)
    _offer_what_follows(game, log)


def _end_until_next_battle(game: Heresy, log: Log, army: Sequence[Unit]) -> None:
    """End what lasted until this battle: the RP window, an unused Fruit, being Shaken."""
    registry, chapter = game.roster, game.side.chapter
    registry.battles += 1
    registry.chapter_fought, registry.fruit = max(registry.chapter_fought, chapter), ""
    if registry.chapter_finished == chapter:
        registry.chapter_finished, registry.chapter_overrun = 0, chapter
        log.news("❗ Fought after its declared last battle")
        log.line("This came after its declared last battle, so its RP window closes again.")
    for member in (Member(unit, c, game.name_of) for unit in army for c in unit.present):
        if member.character.shaken:
            member.character.shaken = False
            casualties.log_member(log, member, "No longer Shaken")


def _passes_out_of_action(ask: Ask, log: Log, unit: Unit) -> bool:
    def read(faces: Sequence[int]) -> str:
        return "passed" if faces[0] >= tables.OUT_OF_ACTION_PASS else "Devastating Blow"

    faces = ask.dice(f"test/{unit.id}", D6, f"{log.name_of(unit)} · Out of Action", read=read)
    passed = faces[0] >= tables.OUT_OF_ACTION_PASS
    plain = "Passed" if passed else ""
    log.unit(unit, f"Out of Action {faces[0]}: {read(faces)}", plain=plain)
    if not passed:
        log.news(f"💥 {log.name_of(unit)}: Devastating Blow")
    return passed


def _marked_for_greatness(
    ask: Ask, account: Account, spoils: Spoils, earning: list[Unit]
) -> list[Unit]:
    survivors = [u for u in earning if spoils.mark_survivors and u not in account.destroyed]
    marks = sum(reward.marks for reward in account.rewards)
    if spoils.idols:
        marks += 1
    if not spoils.mark_survivors:
        marks += spoils.marks
    # A correction asks again if those that were Marked are now too many, or if there is one more.
    had, given = int(ask.on_the_day("marks", str(marks))), len(ask.earlier("marked") or ())
    key = f"marked/{marks}" if given > marks or given == had < marks else "marked"
    if account.marked is not None and marks == 1 and all(u in earning for u in account.marked):
        return account.marked
    question = marked_question(ask, key, [u for u in earning if u not in survivors], marks)
    question.default = account.marked or question.default
    return [*survivors, *ask.one("Marked for Greatness", question)]


def _experience(
    game: Heresy, log: Log, account: Account, unit: Unit, *, marked: bool, devastated: bool
) -> None:
    kills = account.kills.get(unit.id, Kills())
    dealers_of_death = tally_xp(unit.destroyed, kills.points, tables.POINTS_AN_XP)
    unit.destroyed += kills.points
    tally = f"{kills.points:,} pts destroyed ({unit.destroyed:,} in all)"
    earned = [(tables.BATTLE_EXPERIENCE, "fighting")]
    if kills.points:
        earned.append((dealers_of_death, tally))
    elif unit.id in account.kills:
        log.unit(unit, "Ticked as destroying models, but given no points")
    if kills.higher_ranks:
        higher = count(kills.higher_ranks, "higher-ranked kill")
        earned.append((kills.higher_ranks * tables.HIGHER_RANK_KILL, higher))
    if marked:
        earned.append((tables.MARKED_FOR_GREATNESS, "being Marked"))
    for reward in account.rewards:
        if unit.id in reward.xp:
            earned.append((reward.xp[unit.id], reward.name))
        if unit in reward.honoured:
            unit.honours_owed += 1
            log.unit(unit, "A Battle Honour from the mission")
    if devastated or not allowance(game).pays(unit):
        # The tally still grows, and any threshold that it crosses pays nothing.
        why = "No XP after a Devastating Blow" if devastated else allowance(game).used_up("XP")
        earned = [(0, why), (0, tally)] if kills.points else [(0, why)]
    tables.RANKS.award(log, unit, game.occasion, earned)


def _requisition_points(game: Heresy, log: Log, account: Account, spoils: Spoils) -> None:
    if not allowance(game).pays(game.roster):
        announce(log, allowance(game).used_up("RP"))
        spending.receive(game, 0, log)
        return
    earned = [(spoils.rp, "the battle")]
    if spoils.idols:
        earned.append((1, "Casting Down Idols"))
    earned += [(reward.rp, reward.name) for reward in account.rewards]
    for amount, why in earned:
        if amount:
            log.line(f"+{amount} RP for {why}")
    spending.receive(game, sum(amount for amount, _ in earned), log)


def _offer_what_follows(game: Heresy, log: Log) -> None:
    registry = game.roster
    if registry.fruit:
        log.offers.append(find(ALL, registry.fruit).button())
    if internment.undecided(game):
        log.offers.append(Button("Inter the fallen", do("inter")))
    if any(conscript.unique for conscript in game.side.conscripts):
        log.offers.append(Button("Enrol a Conscript", do("enrol")))
    if spending.can_gift(game):
        log.offers.append(Button("Gift RP", do("gift")))
