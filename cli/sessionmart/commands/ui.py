"""Start the viewer: the dashboard, every session to read, and search, in your browser.

It answers only on this machine, and only to the link that it prints.

Examples:
  sessionmart ui
  sessionmart ui --no-open --port 8400
"""

import argparse

from sessionmart_warehouse.errors import UserError
lazy from sessionmart.web.viewer.server import serve

_PORTS = range(65536)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-open", action="store_true", help="only print the link")
    parser.add_argument("--port", type=int, default=0, metavar="N", help="the port (default: any free one)")


def run(args: argparse.Namespace) -> int:
    if args.port not in _PORTS:
        raise UserError(f"--port must be from 1 to {_PORTS[-1]}.")
    serve(args.db, args.port, refresh=args.refresh, opens_browser=not args.no_open)
    return 0
