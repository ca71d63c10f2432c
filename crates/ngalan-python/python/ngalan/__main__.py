"""The `ngalan` command."""

import signal
import sys

from ngalan import _native


def main() -> int:
    """Run the command with this process's arguments, and return its exit status."""
    # Python's handler would hold Ctrl-C back until the command had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["ngalan", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
