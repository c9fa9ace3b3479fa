"""What the bot does with nobody waiting: reminders, and the outbox's bookkeeping."""
