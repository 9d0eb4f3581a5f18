"""Serve the history to an agent over standard input and output: read-only, with credentials masked.

Example:
  claude mcp add sessionmart -- sessionmart mcp
"""

import argparse

from sessionmart.mcp.server import create_server
from sessionmart_warehouse.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=float,
        default=30,
        metavar="SECONDS",
        help="stop a call after this long (default: 30)",
    )


def run(args: argparse.Namespace) -> int:
    if not args.timeout > 0:
        raise UserError("--timeout must be more than 0.")
    create_server(args.db, args.timeout, refresh=args.refresh).run("stdio")
    return 0
