"""The `warclerk` command."""

import argparse
import io
import json
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot import document_checks, forgetting
from bot.check import check
from bot.config import BadSetting, Config
from bot.serve import TokenTrouble, Unreachable, serve
from rules import lists
from rules.engine.refusal import Refusal
from rules.engine.sheets import whole_number
from rules.engine.text import count
from rules.games.registry import SYSTEMS
from rules.season.packs import checking
from rules.season.packs import files as pack_files
from rules.season.packs.preview import preview
from storage import files, servers, shards
from storage.schema import StorageError
from storage.shards import Shards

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


def _days(typed: str) -> int:
    if not typed.isdecimal() or len(typed) > 5:
        raise argparse.ArgumentTypeError(f"{typed} is not a number of days, such as 90")
    return int(typed)


def _file(typed: str) -> Path:
    """Windows' shells leave `~` as it is typed, and so does any shell inside quotes."""
    if typed.endswith(("/", os.sep)):
        raise argparse.ArgumentTypeError(f"{typed} is a folder, so name a file")
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def _shards(typed: str) -> Shards:
    try:
        return Shards.parse(typed)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{typed} is not {shards.EXAMPLE}") from None


def _run(arguments: argparse.Namespace) -> None:
    serve(Config.read())


def _backup(arguments: argparse.Namespace) -> None:
    config, file = Config.read(), arguments.file
    database, ours = config.warclerk_database, config.warclerk_shards or Shards()
    if arguments.server is not None:
        server = _discord_id(arguments.server, "server")
        if server not in servers.stored_in(database):
            raise StorageError(f"Nothing is stored about server {server}.")
        servers.back_up(database, file, lambda other: other == server)
        print(f"Backed up server {server} alone to {file}.")
    elif wanted := arguments.shards:
        if not ours.cover(wanted):
            raise StorageError(f"This database has shards {ours}, and so only a part of {wanted}.")
        servers.back_up(database, file, wanted.hold)
        print(f"Backed up {count(len(servers.stored_in(file)), 'server')} of {wanted} to {file}.")
    else:
        files.back_up(database, file)
        print(f"Backed up to {file}.")


def _restore(arguments: argparse.Namespace) -> None:
    config = Config.read()

    def check(backup: Path) -> None:
        config.require_own_servers(backup)
        document_checks.all_load(backup)

    database, had = config.warclerk_database, set()
    with suppress(StorageError):  # It may be missing, or the damaged one that is being replaced.
        had = servers.stored_in(database)
    kept = files.restore(database, arguments.file, datetime.now(UTC), check)
    replaced = f" What it replaced is kept as {kept}." if kept else ""
    print(f"Restored {arguments.file} to {database.absolute()}.{replaced}")
    if lost := had - servers.stored_in(database):
        print(f"It lacks {count(len(lost), 'server')} that you had. To go back, restore {kept}.")


def _forget(arguments: argparse.Namespace) -> None:
    database = Config.read().warclerk_database
    if arguments.gone is None:
        forgetting.forget_server(database, _discord_id(arguments.server_id, "server"))
    else:
        forgetting.forget_gone(database, arguments.gone, datetime.now(UTC))


def _forget_user(arguments: argparse.Namespace) -> None:
    forgetting.forget_user(Config.read().warclerk_database, _discord_id(arguments.id, "person"))


def _read_list(arguments: argparse.Namespace) -> None:
    with arguments.file.open("rb") as file:
        # One byte past the limit is enough for the reader to refuse it.
        army = lists.read_file(file.read(lists.LARGEST_FILE + 1))
    print(json.dumps(army.model_dump(mode="json"), indent=2))
    if army.total not in (None, army.points):
        warning = f"The units add up to {army.points:,} points, but the list says {army.total:,}."
        print(warning, file=sys.stderr)


def _check(arguments: argparse.Namespace) -> None:
    check(Config.read().warclerk_database)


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

    def command(
        name: str, run: Callable[[argparse.Namespace], None], summary: str, *, file: bool = False
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        if file:
            added.add_argument("file", metavar="FILE", type=_file)
        return added

    command("read-list", _read_list, "print what is read from an army list, as JSON", file=True)
    command("check-pack", _check_pack, "print what a pack does, or its first mistake", file=True)

    command("check", _check, "look for rosters and totals that break the rules, and say what to do")

    backup = command("backup", _backup, "copy the database, even while the bot runs", file=True)
    part = backup.add_mutually_exclusive_group()
    part.add_argument("--server", metavar="ID", help="copy this server alone")
    part.add_argument("--shards", type=_shards, help=f"copy only {shards.EXAMPLE}")

    command("restore", _restore, "check a backup and put it in the database's place", file=True)

    forget = command("forget", _forget, "erase one server, or those that removed the bot")
    which = forget.add_mutually_exclusive_group(required=True)
    which.add_argument("server_id", metavar="SERVER_ID", nargs="?")
    which.add_argument(
        "--gone", metavar="DAYS", type=_days, help="those that removed it at least this long ago"
    )

    person = command("forget-user", _forget_user, "erase a person's name and id from every server")
    person.add_argument("id", metavar="ID")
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


def _minutes_between_starts() -> int:
    """Discord resets a token that logs in 1,000 times in a day. Two minutes a shard makes 720."""
    try:
        return 2 * (Config.read().warclerk_shards or Shards()).total
    except (BadSetting, OSError):
        return 2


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
        minutes = _minutes_between_starts()
        _pause(max(60, minutes) if status == NEEDS_THE_HOST else minutes)
    return status
