"""Writes docs/commands.md from the command tree."""

from pathlib import Path

from discord import app_commands

from bot.cogs import COGS

PAGE = Path(__file__).parents[1] / "docs/commands.md"
_HEAD = """\
# Commands

Options in brackets can be left out. `make docs` writes this page from the bot's command tree.
"""


def _row(command):
    usage = [p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters]
    options = []
    for parameter in command.parameters:
        values = ", ".join(f"`{choice.value}`" for choice in parameter.choices)
        option = f"`{parameter.display_name}`: {parameter.description}"
        options.append(f"{option} ({values})" if values else option)
    name = " ".join([f"/{command.qualified_name}", *usage])
    return f"| `{name}` | {command.description} | {'<br>'.join(options)} |"


def reference():
    lines = [_HEAD]
    for cog in (kind(router=None) for kind in COGS):
        group = cog.app_command
        heading = f"/{group.name}: {group.description}" if group else "Commands of their own"
        lines += [f"## {heading}\n", "| Command | Does | Options |", "| --- | --- | --- |"]
        commands = group.walk_commands() if group else cog.get_app_commands()
        lines += [_row(c) for c in commands if isinstance(c, app_commands.Command)]
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
