"""Compare daily tokens and cost with ccusage, over one folder of Claude Code transcripts.

    python benchmarks/compare_ccusage.py TRANSCRIPTS --ccusage node_modules/.bin/ccusage

Prints the days that differ and the totals, and exits with 1 if a total differs by more than the tolerance.
docs/cost-rules.md explains the differences.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

from measure import SESSIONMART, isolated_environment, run

# Each column of billing_events that is compared, and its name in ccusage's report.
MEASURES = {
    "input_tokens": "inputTokens",
    "output_tokens": "outputTokens",
    "cache_write_tokens": "cacheCreationTokens",
    "cache_read_tokens": "cacheReadTokens",
    "cost_usd": "totalCost",
}
# ccusage adds in floating point.
ROUNDING = 1e-7

type Daily = dict[tuple[str, str], float]


def our_days(projects: Path, env: dict[str, str], work: Path) -> Daily:
    db = work / "warehouse.duckdb"
    run([*SESSIONMART, "build", projects, "--db", db], env, work)
    sums = ", ".join(f"coalesce(sum({name}), 0) as {name}" for name in MEASURES)
    query = f"select local_date, {sums} from billing_events where agent = 'claude_code' group by all"
    rows = json.loads(run([*SESSIONMART, "sql", query, "--db", db, "--format", "json"], env, work).output)
    return {(row["local_date"] or "undated", name): row[name] for row in rows for name in MEASURES}


def ccusage_days(executable: Path, projects: Path, env: dict[str, str], work: Path) -> Daily:
    command = [executable, "claude", "daily", "--offline", "--json", "--timezone", "UTC"]
    report = json.loads(run(command, env | {"CLAUDE_CONFIG_DIR": str(projects.parent)}, work).output)
    return {(day["date"], name): day[theirs] for day in report["daily"] for name, theirs in MEASURES.items()}


def relative_difference(ours: float, theirs: float) -> float:
    return (ours - theirs) / (max(ours, theirs) or 1)


def print_row(day: str, measure: str, ours: float, theirs: float) -> None:
    digits = 6 if measure == "cost_usd" else 0
    figures = f"{ours:>16,.{digits}f}{theirs:>16,.{digits}f}{relative_difference(ours, theirs):>+12.4%}"
    print(f"{day:<12}{measure:<20}{figures}")


def compare(ours: Daily, theirs: Daily) -> float:
    """Print the comparison, and return the largest relative difference between two totals."""
    print(f"{'day':<12}{'measure':<20}{'sessionmart':>16}{'ccusage':>16}{'difference':>12}")
    keys = sorted(ours.keys() | theirs.keys())
    differing = [key for key in keys if abs(ours.get(key, 0) - theirs.get(key, 0)) > ROUNDING]
    for key in differing:
        print_row(*key, ours.get(key, 0), theirs.get(key, 0))

    largest = 0.0
    for measure in MEASURES:
        our_total, their_total = (
            sum(value for (_, name), value in days.items() if name == measure) for days in (ours, theirs)
        )
        print_row("total", measure, our_total, their_total)
        largest = max(largest, abs(relative_difference(our_total, their_total)))
    print(f"{len({day for day, _ in differing})} of {len({day for day, _ in keys})} days differ.")
    return largest


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("transcripts", type=Path, help="a folder of Claude Code project folders")
    parser.add_argument("--ccusage", default="ccusage", help="the ccusage executable (default: on PATH)")
    parser.add_argument("--tolerance", type=float, default=0.01, help="in percent (default: 0.01)")
    args = parser.parse_args()
    executable = shutil.which(args.ccusage)
    if executable is None:
        parser.error(f"{args.ccusage} was not found; `npm install ccusage@20.0.24` provides it")
    if not args.transcripts.is_dir():
        parser.error(f"{args.transcripts} is not a folder")

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        env = isolated_environment(work / "home")
        # ccusage reads only a folder of this name. The copy also holds still while both tools read it.
        projects = shutil.copytree(args.transcripts, work / "claude" / "projects")
        theirs = ccusage_days(Path(executable).absolute(), projects, env, work)
        largest = compare(our_days(projects, env, work), theirs)
    return int(largest * 100 > args.tolerance)


if __name__ == "__main__":
    sys.exit(main())
