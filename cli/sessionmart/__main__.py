import sys

from sessionmart.main import main

sys.exit(main())
