"""The one road by which a pack reaches a campaign, from a file, a form or another campaign."""

from collections.abc import Collection, Sequence

from rules.campaign.system import AnySystem
from rules.engine.limits import PASTE
from rules.engine.refusal import Refusal
from rules.season.packs import check_awards, check_entries, files, game_rules, limits, names
from rules.season.packs.models import ANY, SORTS, Pack, PackModel, PackRequisition, Part
from rules.season.packs.names import THE_PACK, Names, key, quoted


def load(data: bytes, system: AnySystem) -> Pack:
    return checked(files.read(data), system)


def checked(pack: Pack, system: AnySystem) -> Pack:
    """The pack with its names tidied and its references respelled, or a `Refusal`."""
    _check_counts(pack)
    _check_renames(pack)
    pack = pack.edited(
        name=names.checked_name(pack.name, THE_PACK),
        system=_game(pack, system),
        about=names.checked_text(pack.about, THE_PACK, "about", PASTE),
        alliances=_named(pack.alliances, "alliance"),
        counters=_named(pack.counters, "counter"),
        places=_named(pack.places, "place"),
        questions=_named(pack.questions, "ask"),
        phases=_named(pack.phases, "phase"),
        requisitions=_named(pack.requisitions, "requisition"),
    )
    # Each step may rely on those before it.
    check_entries.check_counters(pack)
    pack = check_entries.with_places(pack)
    pack = check_entries.with_questions(pack)
    pack = check_entries.with_notes(pack)
    pack = check_awards.with_awards(pack, system)
    pack = check_awards.with_terms(pack, system)
    pack = game_rules.with_settings(pack, system)
    pack = game_rules.with_tables(pack, system)
    pack = game_rules.with_requisitions(pack, system)
    # Whatever a campaign holds must load again once it is downloaded.
    files.check_size(len(files.write(pack)))
    return pack


def for_its_game(pack: Pack, systems: Collection[AnySystem]) -> tuple[Pack, AnySystem]:
    """Check a pack with no campaign to go by. A pack for any game has to suit at least one."""
    titles = {system.title: system.key for system in systems}
    keys = Names("system", titles.values(), owner="Warclerk", aliases=titles)
    wanted = ANY if key(pack.system) == ANY else keys.find(pack.system, THE_PACK)
    refusals = []
    for system in (system for system in systems if wanted in (ANY, system.key)):
        try:
            return checked(pack, system), system
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[-1]


def _game(pack: Pack, system: AnySystem) -> str:
    if key(pack.system) == ANY:
        return ANY
    if key(pack.system) in (system.key, key(system.title)):
        return system.key
    raise Refusal(
        f"The pack's system is {quoted(pack.system)} and this campaign plays {system.title}, "
        f"so make it “{system.key}” or “{ANY}”, or use another pack."
    )


def _check_counts(pack: Pack) -> None:
    names.check_count(pack.alliances, limits.ALLIANCES, "alliances")
    names.check_count(pack.counters, limits.COUNTERS, "counters")
    names.check_count(pack.places, limits.PLACES, "places")
    names.check_count(pack.questions, limits.QUESTIONS, "questions")
    names.check_count(pack.awards, limits.AWARDS, "awards")
    names.check_count(pack.phases, limits.PHASES, "phases")
    names.check_count(pack.score, limits.ENTRIES, "score terms")
    names.check_count(pack.tiebreak, limits.ENTRIES, "tiebreaks")
    names.check_count(pack.tables, limits.ENTRIES, "tables")
    names.check_count(pack.requisitions, limits.ENTRIES, "requisitions")


def _check_renames(pack: Pack) -> None:
    for sort in SORTS:
        were = [key(part.was) for part in pack.parts(sort)]
        for part in pack.parts(sort):
            if key(part.was) and were.count(key(part.was)) > 1:
                raise Refusal(
                    f"Two of the pack's {sort} have was = {quoted(part.was)}, so keep it on one."
                )


def _named(entries: Sequence[Part | PackRequisition], word: str) -> list[PackModel]:
    tidied = names.distinct_names([one.name for one in entries], word)
    return [one.edited(name=name) for one, name in zip(entries, tidied, strict=True)]
