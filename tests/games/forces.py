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


def rename_row(table, id, old, new):
    """Rename a table's row, as an organiser does who says that it is the same row."""
    game = table.game()
    rows = game.table(next(one for one in table.system.tables if one.id == id)).rows
    game.campaign.tables[id] = [
        row.model_copy(update={"name": new}) if row.name == old else row for row in rows
    ]
    game.campaign.first_names[id] = {new: old}
    table.keep(game)
