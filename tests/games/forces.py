"""What the Crusade and Heresy scenes share."""

from rules.engine.tables import parse_rows


def enrol(table, force, units):
    """The units are u1, u2 and so on, by id and by name."""
    for held in units:
        held.id = held.name = force.new_id()
        force.units.append(held)
    table.enrol(force)


def fill_tables(table, tables):
    """Give the campaign an organiser's tables, each as the text that they would type."""
    game = table.game()
    game.campaign.tables = {id: list(parse_rows(text)) for id, text in (tables or {}).items()}
    table.keep(game)
