"""`python -m game.bench.balance`."""

import sys

from game.bench.balance import main

if __name__ == "__main__":
    sys.exit(main())
