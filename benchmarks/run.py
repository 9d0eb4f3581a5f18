"""Time sessionmart beside agentsview and ccusage, and print the table of docs/performance.md.

Example:
  python benchmarks/run.py mixed-1gb long-sessions-1gb codex-1gb --small mixed-40mb --large mixed-10gb

Each folder is a client's home, with `projects` or `sessions` in it. The folders are only read.
"""

import argparse
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from contenders import CHECKOUT, Peers, SampleProject, Sessionmart, bytes_below
from inputs import LiveCopy
from measure import Run, median_seconds

REPORTS = CHECKOUT / "cli" / "sessionmart" / "reports"
# Titles come first and need no index, so the word is one that they seldom hold.
SEARCH = ("search", "undefined")
COLD = "Cold build with search"
REFRESH = "`build` after one turn"


class Table:
    """Prints each figure as it is measured, so that a run which is cut short still tells something."""

    def __init__(self) -> None:
        self.seconds: dict[tuple[str, str], float] = {}
        print("| Input | What | sessionmart | Against | Result |\n| --- | --- | --- | --- | --- |")

    def show(self, name: str, what: str, ours: str, against: str = "", result: str = "") -> None:
        print(f"| {name} | {what} | {ours} | {against} | {result} |", flush=True)

    def faster(self, name: str, what: str, ours: float, peer: str, theirs: float) -> None:
        self.seconds[name, what] = ours
        self.show(name, what, f"{ours:.2f} s", f"{peer}: {theirs:.2f} s", f"{theirs / ours:.1f}x faster")

    def times(self, name: str, what: str, ours: float, base: str, its: float) -> None:
        self.seconds[name, what] = ours
        self.show(name, what, f"{ours:.2f} s", f"{base}: {its:.2f} s", f"{ours / its:.1f}x its time")

    def disk(self, name: str, what: str, ours: Sessionmart, peers: Peers) -> None:
        own, theirs = bytes_below(ours.home), bytes_below(peers.data)
        self.show(
            name, what, f"{own / 1e6:,.0f} MB", f"agentsview: {theirs / 1e6:,.0f} MB", f"{own / theirs:.2f}"
        )


def cold_build(ours: Sessionmart) -> Run:
    """The first build, and the first search, which makes the search index."""
    build, search = ours("build"), ours(*SEARCH)
    return Run(build.seconds + search.seconds, max(build.peak_bytes, search.peak_bytes), build.output)


def after_append(live: LiveCopy, refresh: Callable[[], Run]) -> float:
    def attempt() -> Run:
        live.append_turn()
        return refresh()

    return median_seconds(attempt)


def reading_seconds(ours: Sessionmart) -> dict[str, float]:
    """Each report, `show`, `search`, page and MCP tool, on the session with most turns."""
    [session] = ours.row("select session_id from ctx_turns group by all order by count(*) desc, 1 limit 1")
    names = [path.stem for path in sorted(REPORTS.glob("[a-z]*.sql")) if not path.stem.startswith("fleet")]
    commands: dict[str, tuple[object, ...]] = {f"report {name}": ("report", name) for name in names}
    commands |= {"show": ("show", session), "search": SEARCH}
    pages = ours.page_seconds(["", "sessions", "search?q=undefined", f"session?id={session}"])
    tools = ours.tool_seconds(
        {
            "search": {"query": "undefined"},
            "read_session": {"session": session},
            "report": {"name": "daily"},
            "sql": {"query": "select agent, sum(cost_usd) from billing_events group by agent"},
            "describe_tables": {},
        }
    )
    return (
        {name: median_seconds(partial(ours, *command), 3) for name, command in commands.items()}
        | {f"page /{page.partition('?')[0]}": seconds for page, seconds in pages.items()}
        | {f"MCP {tool}": seconds for tool, seconds in tools.items()}
    )


def measure_input(table: Table, source: Path, work: Path, args: argparse.Namespace) -> None:
    name, live = source.name, LiveCopy(source, work / "input")
    expected = live.expected_totals()
    # A cold run happens once per home, so each side gets a home for each run, and they take turns.
    colds, syncs = [], []
    for attempt in range(args.cold_runs):
        ours = Sessionmart(live.transcripts, work / f"ours-{attempt}")
        peers = Peers(live, work / f"peers-{attempt}", args.agentsview, args.ccusage)
        colds.append(cold_build(ours))
        ours.check_totals(expected)
        syncs.append(peers.agentsview_sync().seconds)
    table.faster(
        name, COLD, statistics.median(run.seconds for run in colds), "agentsview", statistics.median(syncs)
    )
    table.disk(name, "All files on disk", ours, peers)
    table.show(name, "Peak memory", f"{max(run.peak_bytes for run in colds) / 1e9:.2f} GB")

    idle = median_seconds(partial(ours, "build"), 9)
    table.faster(name, "`build` with nothing new", idle, "agentsview", median_seconds(peers.agentsview_sync))
    daily = median_seconds(partial(ours, "report", "daily"), 9)
    table.faster(name, "`report daily`", daily, "ccusage", median_seconds(peers.ccusage_daily, 3))
    reading = reading_seconds(ours)
    for slow in sorted(reading, key=reading.__getitem__)[-args.slowest :]:
        table.times(name, f"Slowest other reading: `{slow}`", reading[slow], "`report daily`", daily)

    synced = after_append(live, peers.agentsview_sync)
    table.times(name, REFRESH, after_append(live, partial(ours, "build")), "agentsview", synced)
    delays = ours.watch_delays(live, args.refreshes)
    table.times(
        name, "`--watch`, from append to visible row", statistics.median(delays), "agentsview", synced
    )
    ours(*SEARCH)
    peers.agentsview_sync()
    table.disk(name, f"All files after {args.refreshes} refreshes", ours, peers)
    ours.check_totals(live.expected_totals())


def measure_small(table: Table, source: Path, work: Path) -> None:
    sample = SampleProject(work / "sample")
    sample.dbt("parse")
    parse = median_seconds(partial(sample.dbt, "parse"), 3)
    first = Sessionmart(source, work / "home")("build")
    table.times(source.name, "First build from a new install", first.seconds, "warm `dbt parse`", parse)


def measure_large(table: Table, source: Path, work: Path, smaller: str) -> None:
    name, live = source.name, LiveCopy(source, work / "input")
    ours = Sessionmart(live.transcripts, work / "home")
    cold = cold_build(ours)
    table.times(name, COLD, cold.seconds, smaller, table.seconds[smaller, COLD])
    table.show(name, "Peak memory", f"{cold.peak_bytes / 1e9:.2f} GB")
    table.times(
        name, REFRESH, after_append(live, partial(ours, "build")), smaller, table.seconds[smaller, REFRESH]
    )
    ours.check_totals(live.expected_totals())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("inputs", nargs="+", type=Path, help="folders of about 1 GB")
    parser.add_argument("--small", type=Path, help="one of about 40 MB")
    parser.add_argument("--large", type=Path, help="one like the first, of about 10 GB")
    parser.add_argument("--agentsview", default="agentsview", metavar="PROGRAM")
    parser.add_argument("--ccusage", default="ccusage", metavar="PROGRAM")
    parser.add_argument("--cold-runs", type=int, default=1, metavar="N")
    parser.add_argument("--refreshes", type=int, default=200, metavar="N")
    parser.add_argument("--slowest", type=int, default=1, metavar="N", help="how many slow readings to list")
    parser.add_argument("--work", type=Path, help="scratch space, on the same file system as the folders")
    args = parser.parse_args()

    table = Table()
    steps: list[Callable[[Path], None]] = [
        partial(measure_input, table, each, args=args) for each in args.inputs
    ]
    if args.small:
        steps.append(partial(measure_small, table, args.small))
    if args.large:
        steps.append(partial(measure_large, table, args.large, smaller=args.inputs[0].name))
    for step in steps:
        with tempfile.TemporaryDirectory(dir=args.work) as scratch:
            step(Path(scratch))


if __name__ == "__main__":
    main()
