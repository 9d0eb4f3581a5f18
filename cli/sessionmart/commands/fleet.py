"""Build a company's cost, chargeback and budget tables from a folder of exports.

The folder may also hold teams.csv and budgets.csv. No transcripts are read.

Example:
  sessionmart fleet /mnt/fleet --timezone Europe/Berlin && sessionmart report fleet-teams
"""

import argparse
import os
from pathlib import Path

import duckdb

from sessionmart.build import dbt_run
from sessionmart.export.layout import TABLES
from sessionmart.queries.fleet_findings import fleet_findings
from sessionmart.terminal.cells import counted
from sessionmart.terminal.text import one_line
from sessionmart_warehouse import warehouse
from sessionmart_warehouse.errors import UserError

_SUMMARY = """
select
    count(distinct owner),
    count(distinct owner) filter (where team = 'unassigned'),
    coalesce(sum(calls), 0),
    coalesce(sum(cost_usd), 0)
from fleet_chargeback
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where `sessionmart export` wrote")
    parser.add_argument(
        "--timezone",
        default=os.environ.get("SESSIONMART_TIMEZONE") or "UTC",
        metavar="ZONE",
        help="IANA zone in which days are cut (default: SESSIONMART_TIMEZONE, else UTC)",
    )
    parser.add_argument("--verbose", action="store_true", help="show dbt's log")


def run(args: argparse.Namespace) -> int:
    folder = args.folder.expanduser().resolve()
    for table in TABLES:
        if not any((folder / table.name).glob("*/*/*.parquet")):
            raise UserError(f"No {table.name} export in {folder}. Run `sessionmart export` first.")
    if not duckdb.execute("from pg_timezone_names() where name = ?", [args.timezone]).fetchall():
        raise UserError(f"Unknown time zone {args.timezone!r}: use an IANA name such as Europe/Berlin.")
    dbt_run.invoke(
        ["build", "--select", "path:models/fleet"],
        args.db,
        verbose=args.verbose,
        env={"SESSIONMART_FLEET": str(folder), "SESSIONMART_TIMEZONE": args.timezone},
    )
    with warehouse.connect(args.db) as connection:
        [(people, unassigned, calls, cost)] = connection.execute(_SUMMARY).fetchall()
        findings = fleet_findings(connection)
    print(f"{counted(people, 'owner')}, {counted(calls, 'call')}, ${cost:,.2f}; days cut in {args.timezone}.")
    if unassigned:
        print(f"{counted(unassigned, 'owner')} spent outside any team: see teams.csv.")
    for finding in findings:
        print(one_line(finding))
    print("Next: sessionmart report fleet-teams")
    return 0
