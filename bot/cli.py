"""The `warclerk` command."""

import argparse
import io
import json
import signal
import sys
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot import document_checks
from bot.config import BadSetting, Config
from bot.forget_user import forget_user
from bot.serve import TokenTrouble, Unreachable, serve
from rules import lists
from rules.engine.refusal import Refusal
from rules.engine.sheets import whole_number
from rules.engine.text import count
from rules.games.registry import SYSTEMS
from rules.season.packs import checking
from rules.season.packs import files as pack_files
from rules.season.packs.preview import preview
from storage import files
from storage.schema import StorageError

NEEDS_THE_HOST = 78
"""The exit status for which the systemd unit does not restart the bot."""
_SMALLEST_ID = 10**16
"""A shorter number is no Discord id, and could be any figure on a roster."""


def _discord_id(typed: str, of: str) -> int:
    if (number := whole_number(typed.strip())) < _SMALLEST_ID:
        raise Refusal(
            f"{typed} is not a Discord id, which has 17 digits or more, so turn on Developer Mode "
            f"in Discord, right-click the {of} and copy the id."
        )
    return number


def _say_erased(database: Path) -> None:
    print("Erased. Backups made before now still hold it.")
    for copy in files.kept_copies(database):
        print(f"So may {copy}, until you delete it.")


def _run(arguments: argparse.Namespace) -> None:
    serve(Config.read())


def _backup(arguments: argparse.Namespace) -> None:
    files.back_up(Config.read().warclerk_database, arguments.file)
    print(f"Backed up to {arguments.file}.")


def _restore(arguments: argparse.Namespace) -> None:
    database, now = Config.read().warclerk_database, datetime.now(UTC)
    kept = files.restore(database, arguments.file, now, document_checks.all_load)
    replaced = f" What it replaced is kept as {kept}." if kept else ""
    print(f"Restored {arguments.file} to {database.absolute()}.{replaced}")


def _forget(arguments: argparse.Namespace) -> None:
    database, server = Config.read().warclerk_database, _discord_id(arguments.server_id, "server")
    names = files.campaigns_of(database, server)
    if names is None:
        raise StorageError(f"Nothing is stored about server {arguments.server_id}.")
    print(f"This erases server {server} for good: {', '.join([*names, 'its dice'])}.")
    if input("Type the server's id again to go on: ").strip() != str(server):
        raise StorageError("That is not the same id, so nothing was erased.")
    files.forget(database, server)
    _say_erased(database)


def _forget_user(arguments: argparse.Namespace) -> None:
    database, user = Config.read().warclerk_database, _discord_id(arguments.id, "person")

    def confirm(servers: list[int]) -> None:
        if not servers:
            raise StorageError(f"Nothing is stored about user {arguments.id}.")
        print(
            f"This erases user {user}'s name, id, stories and photos from "
            f"{count(len(servers), 'server')} for good, and retires their rosters."
        )
        if input("Type the user's id again to go on: ").strip() != str(user):
            raise StorageError("That is not the same id, so nothing was erased.")

    forget_user(database, user, confirm)
    _say_erased(database)


def _read_list(arguments: argparse.Namespace) -> None:
    with arguments.file.open("rb") as file:
        # One byte past the limit is enough for the reader to refuse it.
        army = lists.read_file(file.read(lists.LARGEST_FILE + 1))
    print(json.dumps(army.model_dump(mode="json"), indent=2))
    if army.total not in (None, army.points):
        warning = f"The units add up to {army.points:,} points, but the list says {army.total:,}."
        print(warning, file=sys.stderr)


def _check_pack(arguments: argparse.Namespace) -> None:
    with arguments.file.open("rb") as file:
        as_read = pack_files.read(file.read(pack_files.MOST_BYTES + 1))
    pack, system = checking.for_its_game(as_read, SYSTEMS.values())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal has every letter.
    for block in preview(pack, system):
        print(block.heading, *(f"  {line}" for line in block.lines), sep="\n")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "warclerk", description="With no command, run the Discord bot."
    )
    parser.add_argument(
        "--supervised",
        action="store_true",
        help="after a failure, wait before exiting, for a supervisor that restarts at once",
    )
    parser.set_defaults(run=_run)
    commands = parser.add_subparsers(title="commands")
    for name, run, argument, summary in (
        ("read-list", _read_list, "file", "print what is read from an army list, as JSON"),
        ("check-pack", _check_pack, "file", "print what a pack does, or its first mistake"),
        ("backup", _backup, "file", "copy the database to FILE, even while the bot runs"),
        ("restore", _restore, "file", "check FILE and put it in the database's place"),
        ("forget", _forget, "server_id", "erase all that is stored about one server"),
        ("forget-user", _forget_user, "id", "erase one person's name and id from every server"),
    ):
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument(
            argument, metavar=argument.upper(), type=Path if argument == "file" else str
        )
        command.set_defaults(run=run)
    return parser


def _exit_status(arguments: argparse.Namespace) -> int:
    status = 1
    try:
        arguments.run(arguments)
    except (TokenTrouble, BadSetting) as trouble:
        problem, status = str(trouble), NEEDS_THE_HOST
    except (Refusal, StorageError, Unreachable) as error:
        problem = str(error)
    except OSError as error:
        problem = f"{error.filename or 'That'}: {error.strerror}."
    except (EOFError, KeyboardInterrupt):
        problem = "Stopped. Nothing changed."
    else:
        return 0
    print(problem, file=sys.stderr)
    return status


def _pause(minutes: int) -> None:
    # A container's first process ignores any signal that it has no handler for.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        print(f"Waiting {minutes} minutes, so as not to be restarted at once.", file=sys.stderr)
        time.sleep(minutes * 60)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    if not arguments.supervised:
        return _exit_status(arguments)
    try:
        status = _exit_status(arguments)
    except Exception:
        traceback.print_exc()
        status = 1
    if status:
        # Discord resets a token that logs in 1,000 times in a day. Two minutes apart is 720.
        _pause(60 if status == NEEDS_THE_HOST else 2)
    return status
