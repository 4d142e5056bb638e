import sys

from ls_sheet.cli import main

sys.exit(main())
