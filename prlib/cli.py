"""The entry point of the `prlib` command. Nothing else in prlib imports prcli."""

import sys

from prcli.main import main

__all__ = ["main"]

if __name__ == "__main__":
    sys.exit(main())
