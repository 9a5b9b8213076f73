"""The `bouton` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command line, and return its exit code."""
    # Python's own handler only sets a flag, which nothing reads while the command runs.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
