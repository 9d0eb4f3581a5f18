"""Serve the documentation of every model and column, with the lineage graph, on this machine only.

Examples:
  sessionmart docs
  sessionmart docs --port 9000 --no-browser
"""

import argparse

from sessionmart.build import dbt_run, origins, project
from sessionmart_warehouse import warehouse, writing

_HAS_FLEET = "select count(*) from information_schema.tables where table_name = 'fleet_daily_costs'"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8080, help="port on 127.0.0.1 (default: 8080)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> int:
    # The site shows the columns of the built tables, so a missing warehouse is reported, not created.
    with writing.connect_between_writes(args.db) as connection:
        has_fleet = warehouse.fetch_value(connection, _HAS_FLEET)
    origin = origins.remembered(args.db) or origins.from_shell(args.db)
    if has_fleet:
        # Any folder turns the fleet models on. None is read, since nothing is built.
        origin = origin._replace(settings={"SESSIONMART_FLEET": "fleet"} | origin.settings)

    print("Generating the site...", flush=True)
    with dbt_run.showing_log(), dbt_run.started(origin, args.db, project.work_dir(args.db) / "docs") as dbt:
        dbt.wait_until_ready()
        with writing.writable(args.db, is_long=True) as file:
            dbt.run(["docs", "generate"], file)
        print(f"Serving on http://127.0.0.1:{args.port}; Ctrl-C stops.", flush=True)
        browser = "--no-browser" if args.no_browser else "--browser"
        dbt.run(["docs", "serve", "--host", "127.0.0.1", "--port", str(args.port), browser], args.db)
    return 0
