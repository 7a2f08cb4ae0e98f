import sys

from edgedial.cli import main

sys.exit(main())
