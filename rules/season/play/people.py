"""Players and organisers: names, grants, leaving and coming back."""

from rules.campaign import kinds
from rules.campaign.documents import Listing
from rules.campaign.game import AnyGame, is_erased
from rules.common.steps import check_changed, log_change, reason
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.text import dotted
from rules.season.ledger import current
from rules.season.play import by_hand, non_players
from rules.season.play.joining import keep_players_alliance

NAMED_PLAYER = "named"
"""The subject of a command whose `player` option was given."""
_COMMENDATION = Option("commendation", "A commendation")


def rename(game: AnyGame, ask: Ask, log: Log) -> None:
    roster, label = game.roster, f"{game.system.roster_word} name"
    name = ask.one("Rename", Text("name", label, default=roster.name))
    log_change(log, None, label, roster.name, name)
    check_changed(log)
    roster.name = name
    current.bind_starting_holders(game)


def retire_own(game: AnyGame, ask: Ask, log: Log) -> None:
    game.roster.retired = True
    log.line(f"{game.name_of(game.roster)} leaves the campaign. Its results stay in the standings.")
    if not game.roster.non_player:
        log.offers.append(Button("Start again", do("create"), "primary"))


def retire(game: AnyGame, ask: Ask, log: Log) -> None:
    """Retire a roster, or reinstate one that has retired."""
    rosters = [roster for roster in game.directory.rosters.values() if not is_erased(roster.owner)]
    if game.subject == NAMED_PLAYER:
        rosters = [roster for roster in rosters if roster.player == game.player.id]
    if not rosters:
        raise Refusal("There is no roster to retire, so check /campaign standings.")

    def describe(roster: Listing) -> str:
        return dotted("Reinstate" if roster.retired else "Retire", roster.player_name)

    chosen = ask.one("Retire or reinstate", Pick("roster", "Which?", rosters, describe=describe))
    roster = game.roster_of(chosen.id)
    in_play = len(game.directory.armies_of(roster.player))
    if roster.retired and roster.owner and in_play >= game.settings.armies_a_player:
        raise Refusal(f"{roster.player_name} has a newer roster, so retire that one first.")
    roster.retired = not roster.retired
    log.title = "Retired" if roster.retired else "Reinstated"
    log.roster(roster, "Leaves the campaign." if roster.retired else "Is back in the campaign.")
    if not roster.retired:
        keep_players_alliance(game, log, roster)
    log.pings.append(roster.player)


def add_organiser(game: AnyGame, ask: Ask, log: Log) -> None:
    organisers, person = game.campaign.organisers, game.player
    if person.id not in organisers:
        organisers.append(person.id)
        game.permanent.organiser_names[person.id] = person.name
        log.line(f"{person.name} is now an organiser.")
    elif len(game.organisers) > 1:
        organisers.remove(person.id)
        log.line(f"{person.name} was already an organiser, and stands down.")
        for army in game.directory.run_by(person.id):
            if army.non_player:
                non_players.give(game, log, army.id, game.organisers[0])
    else:
        raise Refusal(f"{person.name} is already the only organiser, so name someone else.")
    log.pings.append(game.player.id)


def grant(game: AnyGame, ask: Ask, log: Log) -> None:
    """Give something to the named player, or to any number of them."""
    named = game.subject == NAMED_PLAYER
    if named and not game.roster_id:
        raise Refusal(f"{game.player.name} has no roster here, so ask them to tap Join first.")
    rosters = [r for r in game.directory.active if r.id == game.roster_id or not named]
    if not rosters:
        raise Refusal(
            "Nobody has joined yet, so change the starting values in /organiser settings."
        )
    grants = {grant.id: grant for grant in game.system.grants}
    own = [*(Option(grant.id, grant.name) for grant in grants.values()), _COMMENDATION]
    kind = ask.one("Grant", Pick("kind", "Grant what?", [*own, *by_hand.choices(game)]))
    if kind not in own:
        why = by_hand.change(game, ask, log, kind.id, game.roster_id if named else 0)
        log.title = f"Grant: {why}"
        return
    chosen, amount, why = ask.form(
        "Grant",
        Many("rosters", "To whom?", rosters, default=rosters, least=1),
        Number("amount", kind.name, low=1, when=kind.id in grants),
        reason(),
    )
    log.title = f"Grant: {why}"
    if len(chosen) > 1:
        game.copies.loaded.require(kinds.ROSTER.prefix)
    for roster in (game.roster_of(listed.id) for listed in chosen):
        theirs = Log(name_of=game.name_of)
        if kind.id in grants:
            grants[kind.id].give(game.about(roster.id), amount, theirs)
        else:
            roster.commendations.append(why)
            theirs.line("Commended.")
        log.absorb(theirs, roster)
