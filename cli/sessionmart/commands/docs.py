"""Serve the documentation of every model and column, with the lineage graph, on this machine only.

Examples:
  sessionmart docs
  sessionmart docs --port 9000 --no-browser
"""

import argparse

from sessionmart.build import dbt_run
from sessionmart_warehouse import warehouse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8080, help="port on 127.0.0.1 (default: 8080)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> int:
    # The site shows the columns of the built tables, so a missing warehouse is reported, not created.
    warehouse.connect(args.db).close()
    print("Generating the site...", flush=True)
    dbt_run.invoke(["docs", "generate"], args.db)
    browser = "--no-browser" if args.no_browser else "--browser"
    dbt_run.invoke(["docs", "serve", "--host", "127.0.0.1", "--port", str(args.port), browser], args.db)
    return 0
