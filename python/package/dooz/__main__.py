"""The `dooz` command."""

import os
import signal
import sys

from dooz._native import command


def main() -> None:
    # The command deals with Ctrl-C itself, and runs `py:` players with this Python.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ.setdefault("DOOZ_PYTHON", sys.executable)

    sys.exit(command(["dooz", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
