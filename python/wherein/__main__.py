"""The `wherein` command."""

import os
import signal
import sys

from wherein import _bundle, _core


def main() -> int:
    # The command handles these itself, and Python's settings would keep them from it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.environ.update(_bundle.codec_variables())
    _bundle.find_certificates()
    return _core.run_command_line(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
