"""`/campaign show`: what the campaign is, how it stands, and what the reader should do next."""

from dataclasses import replace

from bot.services.core.open_campaign import OpenCampaign
from bot.services.core.request import Reply
from bot.services.lore import pages as lore
from bot.services.lore import topics
from rules.campaign.game import AnyGame
from rules.engine.sheets import Button, Control, Menu, Sheet, Target, do
from rules.engine.text import count, dotted
from rules.season.ledger import current
from rules.season.play import claims, orders
from rules.season.rounds import tasks
from rules.season.standings.atlas import has_map
from rules.season.views import arranged_card, news, pages
from rules.season.views.pages import JOIN, REPORT_A_GAME, damaged_rosters


def _armies(game: AnyGame) -> Menu:
    joined = current.alliances(game)
    entries = [
        Button(
            game.name_of(listed),
            Target("roster", roster=listed.id),
            hint=dotted(listed.player_name, current.alliance_name(game, joined.get(listed.id, ""))),
        )
        for listed in game.directory.active
    ]
    return Menu("Open an army", sorted(entries, key=lambda entry: entry.label.casefold()))


def _for_organisers(game: AnyGame, *, anything_owed: bool) -> list[Button]:
    if game.campaign.ended or not game.is_organiser:
        return []
    buttons = [Button("Nudge", do("nudge"))] if anything_owed else []
    buttons.append(Button("Next round", do("next-round")))
    if current.pack(game) and current.seals(game).rosters:
        buttons.append(orders.REVEAL_ORDERS)
    elif current.has_phases(game):
        buttons.append(Button("Next phase", do("phase")))
    return buttons


def _for_everyone(game: AnyGame, *, anything_owed: bool) -> list[Control]:
    running, buttons = not game.campaign.ended, list[Control]()
    if running:
        buttons.append(REPORT_A_GAME if game.roster_id else JOIN)
    if running and game.roster_id and claims.on_offer(game):
        buttons.append(claims.CLAIM)
    if running and game.roster_id and orders.on_offer(game):
        buttons.append(orders.GIVE_ORDERS)
    buttons.append(Button("Standings", Target("standings")))
    if has_map(game):
        buttons.append(Button("Map", Target("map")))
    buttons += [Button("Chronicle", Target("chronicle")), pages.IN_FORCE]
    if running and (anything_owed or game.campaign.rounds):
        buttons.append(pages.OWED)
    return buttons


def _sheet(game: AnyGame, to_the_premise: list[Button]) -> Sheet:
    game.load_everyone()
    panel, owed = game.system.campaign_panel(game), tasks.all_tasks(game)
    facts = dotted(
        count(game.directory.players, "player"),
        count(len(game.battles_not_void), "battle"),
        "ended" if game.campaign.ended else "",
    )
    blocks = [
        *damaged_rosters(game),
        *news.phase(game),
        *news.sealed_orders(game),
        *news.leaders(game),
        *news.latest_results(game),
        *arranged_card.open_challenges(game),
        *panel.blocks,
        *news.to_do(game, owed),
    ]
    controls = [
        *_for_everyone(game, anything_owed=bool(owed)),
        *panel.controls,
        *_for_organisers(game, anything_owed=bool(owed)),
        *to_the_premise,
        _armies(game),
    ]
    lines = [game.system.game_name, facts, *panel.lines]
    return Sheet(game.campaign.name, lines, blocks, controls, news.organised_by(game))


async def show(opened: OpenCampaign, target: Target) -> Reply:
    game = opened.game(min(await opened.armies(opened.actor.person), default=0))
    premise = await topics.in_focus(opened, opened.game())
    label = "Premise" if any(premise.told) else "Write the premise"
    write = [replace(button, label=label) for button in lore.write_buttons(opened, premise)]
    sheet = await opened.read(lambda: _sheet(game, write))
    return opened.for_campaign(lore.on_card(sheet, premise), Target("campaign"))
