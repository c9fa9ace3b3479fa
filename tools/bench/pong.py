"""The yardstick: a bare discord.py bot that answers /ping."""

import os

import discord

import tests.support.loopback  # noqa: F401

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def ping(interaction: discord.Interaction):
    await interaction.response.send_message("pong", ephemeral=True)


client.run(os.environ["DISCORD_TOKEN"])
