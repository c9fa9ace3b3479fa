"""An organiser switches the game's requisitions off, and adds others."""

from rules.campaign.game import AnyGame
from rules.campaign.system import Action, AnyAction, Scope
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Option, Pick, Text, YesNo
from rules.engine.sheets import Button, do
from rules.season.packs.models import Pack, PackRequisition
from rules.season.setup.adopting import edit, own_pack

_SWITCH = Option("switch", "Switch some off or on")
_ADD = Option("add", "Add a requisition")
_RP = "RP"
_BLANK_COST = "Leave it blank for the player to type each time."


def _form(ask: Ask, pack: Pack, old: PackRequisition | None) -> list[PackRequisition]:
    """The requisition as it is to be, or nothing if it is removed."""
    held = old or PackRequisition(name="")
    counters = [counter.name for counter in pack.counters if not counter.per_place]
    paid_with = held.counter if held.counter in counters else _RP
    usual_cost = "" if held.cost is None else str(held.cost)
    name, cost, counter, note, remove = ask.form(
        old.name if old else _ADD.name,
        Text("name", "Name", default=held.name),
        Text("cost", "Cost", hint=_BLANK_COST, default=usual_cost, optional=True),
        Pick("counter", "Paid with", [*dict.fromkeys([_RP, *counters])], default=paid_with),
        Text("note", "What it does", default=held.note, optional=True, limit=limits.NOTE),
        YesNo("remove", "Remove it?", default=False, when=bool(old)),
    )
    if remove:
        return []
    figure = Number("cost", "Cost", high=limits.FIGURE).read(cost) if cost else None
    return [PackRequisition(name=name, cost=figure, counter=counter, note=note)]


def _edit(game: AnyGame, ask: Ask, log: Log) -> None:
    pack = own_pack(game)
    added = {
        Option(f"added {one.name}", one.name, "Change or remove"): one for one in pack.requisitions
    }
    way = ask.one("Requisitions", Pick("way", "What do you want to do?", [_SWITCH, _ADD, *added]))
    if way is _SWITCH:
        question = Many(
            "off",
            "Which are switched off?",
            game.system.requisitions,
            default=pack.requisitions_off,
            none="None: all are on",
        )
        off = ask.one("Requisitions", question)
        for name in pack.requisitions_off:
            if name not in off:
                log.line(f"{name} is back on.")
        new = pack.edited(requisitions_off=off)
    else:
        old, entries = added.get(way), [*pack.requisitions]
        at = entries.index(old) if old else len(entries)
        entries[at : at + 1] = _form(ask, pack, old)
        new = pack.edited(requisitions=entries)
    edit(game, log, pack, new.edited(system=game.system.key))
    log.offers = [Button("Change another", do("requisitions"))]


EDIT_REQUISITIONS: AnyAction = Action(
    "requisitions", "Requisitions", _edit, Scope.CAMPAIGN, organiser=True
)
