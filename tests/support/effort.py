"""`make test` is kept quick. `make faults` runs the slow tests in full."""

import os

THOROUGH = "WARCLERK_THOROUGH" in os.environ
SEEDS = range(3 if THOROUGH else 1)


def sampled(cases, *few):
    return cases if THOROUGH else few
