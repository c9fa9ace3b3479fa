"""The Discord bot. `bot.app.create_bot` builds all of it."""
