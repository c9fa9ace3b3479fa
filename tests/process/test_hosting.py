"""The `warclerk` command as a host runs it, against a loopback Discord."""

import asyncio
import os
import signal
import sqlite3
from contextlib import closing

import discord
import psutil
import pytest

from storage import schema
from tests.support.wire import TOKEN, until

pty = pytest.importorskip("pty")


async def outcome(process):
    output, _ = await asyncio.wait_for(process.communicate(), 30)
    return process.returncode, output.decode()


@pytest.mark.parametrize(
    ("token", "sentence"),
    [("", "is not set"), ("wrong-token", "rejected"), ("wrong token\n2", "rejected")],
)
async def test_without_a_terminal_a_bad_token_is_one_sentence(club, token, sentence):
    status, output = await outcome(await club.wire.launch(club.database, DISCORD_TOKEN=token))
    assert (status, output.count("\n")) == (78, 1)
    assert sentence in output
    assert "wrong" not in output


async def test_discord_failing_to_name_its_gateway_is_one_sentence(club):
    club.wire.faults.append(("GET", "/gateway/bot", 503, 0))
    status, output = await outcome(await club.wire.launch(club.database))
    assert status == 1 and "Traceback" not in output
    assert "Discord could not be reached" in output.splitlines()[-1]


async def test_a_first_start_in_a_terminal_asks_for_the_token_and_keeps_it(club):
    keyboard, terminal = pty.openpty()
    wire, saved = club.wire, club.database.parent / ".env"

    async def type_tokens():
        for attempt, token in enumerate(("mistyped", TOKEN), 1):
            await until(lambda attempt=attempt: wire.output.count("Token:") == attempt)
            os.write(keyboard, f"{token}\n".encode())

    typing = asyncio.create_task(type_tokens())
    await wire.start_bot(club.database, stdin=terminal, DISCORD_TOKEN="", PYTHONUNBUFFERED="1")
    await typing
    assert saved.read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert saved.stat().st_mode & 0o077 == club.database.stat().st_mode & 0o077 == 0
    assert "Reset Token" in wire.output
    assert TOKEN not in wire.output
    least = discord.Permissions(
        view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
    )
    assert f"permissions={least.value}" in wire.output

    await wire.kill()
    await wire.start_bot(club.database, DISCORD_TOKEN="")
    assert "Warclerk" in (await club.player("alice").slash("help")).text


async def test_while_the_bot_runs_a_second_is_refused_and_a_backup_works(league):
    wire, copy = league.wire, league.database.parent / "copy.db"
    status, output = await outcome(await wire.launch(league.database))
    assert (status, "already running" in output) == (1, True)
    assert (await outcome(await wire.launch(league.database, "backup", str(copy))))[0] == 0
    with closing(sqlite3.connect(copy)) as sql:
        assert sql.execute("SELECT count(*) FROM documents WHERE owner > 0").fetchone() == (2,)
    assert len(list((league.database.parent / "backups").glob("warclerk-*.db"))) == 1


async def test_a_database_that_cannot_be_written_at_the_start_is_one_sentence(club):
    schema.migrate(club.database)
    with closing(sqlite3.connect(club.database, isolation_level=None)) as sql:
        sql.execute("BEGIN IMMEDIATE")
        status, output = await outcome(await club.wire.launch(club.database))
    assert (status, output.count("\n")) == (1, 1)
    assert "could not be changed: database is locked" in output


def is_being_written(database):
    with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as sql:
        try:
            sql.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
        return False


async def test_sigterm_finishes_the_write_in_hand(league, alice):
    await (await alice.slash("roster add")).finish({"Unit name": "Ghouls"}, until="Confirm")
    await league.all_posted()
    await league.wire.kill()
    await league.wire.start_bot(league.database, SLOW_COMMIT="0.5")
    confirming = asyncio.create_task(alice.tap("Confirm"))
    await until(lambda: is_being_written(league.database))
    league.wire.process.send_signal(signal.SIGTERM)
    assert "✓ Saved" in (await confirming).text
    assert await league.wire.process.wait() == 0
    assert league.posts("Ghouls")
    assert "Traceback" not in league.wire.output


async def test_a_token_reset_while_running_ends_in_one_sentence(league):
    await league.wire.socket.close(code=4004)
    assert await asyncio.wait_for(league.wire.process.wait(), 30) == 78
    await league.wire.kill()
    assert "Discord rejected DISCORD_TOKEN" in league.wire.output.splitlines()[-1]


async def test_sigterm_during_exports_answers_them_and_leaves_no_child(league, alice):
    bot = psutil.Process(league.wire.process.pid)
    exporting = asyncio.create_task(alice.slash("campaign export"))
    await until(bot.children)
    (child,) = bot.children()
    # Until it has started a program of its own, stopping it would stop the bot too.
    await until(lambda: "bot.services.files.child" in child.cmdline())
    child.suspend()
    bot.terminate()
    assert await league.wire.process.wait() == 0
    await exporting
    assert "shutting down" in alice.text
    assert not child.is_running()
    assert "Traceback" not in league.wire.output


async def test_a_supervised_bot_with_a_rejected_token_waits_until_it_is_stopped(club):
    process = await club.wire.launch(club.database, "--supervised", DISCORD_TOKEN="wrong")
    assert b"rejected" in await process.stdout.readline()
    assert b"Waiting 60 minutes" in await process.stdout.readline()
    process.terminate()
    assert await outcome(process) == (78, "")
