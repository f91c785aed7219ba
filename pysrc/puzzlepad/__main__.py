import sys

from puzzlepad.cli import main

sys.exit(main())
