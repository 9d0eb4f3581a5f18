import sys

from sessionmart.main import main

# The MCP server's workers import this module again, under another name.
if __name__ == "__main__":
    sys.exit(main())
