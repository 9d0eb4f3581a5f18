"""Turn coding agents' transcripts into a warehouse of cost, turns, tool calls and search.

Example:
  sessionmart build && sessionmart report daily
"""

import argparse
import gc
import importlib
import io
import os
import sys
from pathlib import Path
from typing import NoReturn, cast
lazy from importlib.metadata import version

from sessionmart_warehouse import settings
from sessionmart_warehouse.errors import UserError
lazy from sessionmart.build import upgrade

COMMANDS = {
    "build": "load new transcript lines and update the warehouse",
    "report": "print a report: daily, sessions, tools, cache and more",
    "show": "print a session: its turns, or the whole conversation",
    "search": "find words in any session",
    "sql": "run a read-only query",
    "ui": "read and search sessions in a browser",
    "dashboard": "write the dashboard as one HTML file",
    "statusline": "print one line for Claude Code's status line",
    "mcp": "serve the history to an agent, over MCP",
    "docs": "serve the documentation and lineage of the models",
    "publish": "keep the ctx tables in SQLite or Postgres",
    "prune": "remove whole sessions from the archive",
    "export": "write text-free facts as Parquet, for a fleet",
    "fleet": "build the fleet models from a folder of exports",
}
# These take in new lines before they answer.
READING_COMMANDS = ("report", "show", "search", "sql", "dashboard", "ui", "mcp")


class OneLineParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {one_line(message)} (see {self.prog} --help)\n")


def one_line(message: object) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in str(message)).split())


def parse(argv: list[str]) -> argparse.Namespace:
    if argv == ["--version"]:
        print(f"sessionmart {version('sessionmart')}")
        sys.exit(0)
    layout = argparse.RawDescriptionHelpFormatter
    parser = OneLineParser(prog="sessionmart", description=__doc__, formatter_class=layout)
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, formatter_class=layout)
        # Only the command that was asked for is imported: start-up is most of a report's time.
        if argv[:1] == [name]:
            module = importlib.import_module(f"sessionmart.commands.{name}")
            command.description = module.__doc__
            module.add_arguments(command)
            command.add_argument(
                "--db",
                type=lambda path: Path(path).expanduser().absolute(),
                metavar="FILE",
                help="the warehouse (default: SESSIONMART_DB, else one in your data folder)",
            )
            if name in READING_COMMANDS:
                command.add_argument(
                    "--no-refresh", dest="refresh", action="store_false", help="do not load new lines first"
                )
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv or ["--help"])
    if args.db and not args.db.exists():
        # A slip in --db must not start a first build.
        args.refresh = False
    args.db = args.db or settings.default_db().absolute()
    return args


def run(args: argparse.Namespace) -> int:
    try:
        return int(args.run(args))
    except UserError as error:
        lacks_table = type(error.__cause__).__name__ in ("CatalogException", "BinderException")
        if not (lacks_table and args.command in ("report", "show", "search", "dashboard") and args.refresh):
            raise
        if not upgrade.is_of_first_release(args.db):
            raise
    upgrade.upgrade(args.db)
    return int(args.run(args))


def main(argv: list[str] | None = None) -> int:
    # Everything that the commands write is made from private transcripts.
    os.umask(0o077)
    cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="replace")
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        status = run(args)
        sys.stdout.flush()
        # Spares Python a last search for garbage.
        gc.freeze()
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough; keep Python's last flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        # DuckDB, and a module that was being imported, turn Ctrl-C into errors of their own.
        if isinstance(error.__context__, KeyboardInterrupt) or str(error) == "Query interrupted":
            return 130
        if not isinstance(error, expected_errors()):
            raise
        print(f"sessionmart: {one_line(error)}", file=sys.stderr)
        return 1
    return status


def expected_errors() -> tuple[type[Exception], ...]:
    """Failures of the user's files, disk or databases, as opposed to bugs."""
    drivers = (sys.modules[name] for name in ("duckdb", "sqlite3") if name in sys.modules)
    return (UserError, OSError, *(driver.Error for driver in drivers))
