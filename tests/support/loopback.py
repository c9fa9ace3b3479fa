"""Imported by a bot process under test, to tie it to the Discord of `wire.py` and nothing else."""

import os
import socket

import discord
import yarl

_ADDRESS = os.environ["LOOPBACK_DISCORD"]
discord.http.Route.BASE = f"http://{_ADDRESS}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{_ADDRESS}/gateway")


def _no_look_ups(host, *arguments, **options):
    raise OSError(f"tests stay on loopback, and do not look up {host}")


socket.getaddrinfo = _no_look_ups
