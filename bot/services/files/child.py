"""The child process of `rendering`: one pickled call comes in, and its result goes out."""

import faulthandler
import pickle
import sys

from rules.engine.people import NAMES
from rules.engine.refusal import Refusal
from storage.schema import is_disk_trouble


def main() -> None:
    seconds, names, function, arguments = pickle.load(sys.stdin.buffer)
    NAMES.set(names)
    # If the bot is killed outright, nothing else would end a call that hangs.
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        result = function(*arguments)
    except Exception as error:
        if not (isinstance(error, Refusal) or is_disk_trouble(error)):
            raise
        result = error
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    main()
