"""How far the seeded tests go. `make faults` takes them further than `make test` does."""

import os

THOROUGH = "WARCLERK_THOROUGH" in os.environ
"""Whether to correct the random seasons that `make test` leaves out."""
KILLS = int(os.environ.get("WARCLERK_KILLS", 4))
SOAK_STEPS = int(os.environ.get("WARCLERK_SOAK", 60))
