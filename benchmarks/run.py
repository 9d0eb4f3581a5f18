"""Time sessionmart beside agentsview and ccusage, and print the table of docs/performance.md.

Example:
  python benchmarks/run.py ~/transcripts-1gb --large ~/transcripts-10gb

The folders are only read. With --grow, a program makes both from a smaller one first; it is called as
PROGRAM SOURCE OUT --mb SIZE.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import inputs
from contenders import CHECKOUT, Peers, SampleProject, Sessionmart
from measure import Run, median_seconds, run

REPORTS = CHECKOUT / "cli" / "sessionmart" / "reports"


def show(what: str, ours: str, against: str = "", result: str = "") -> None:
    print(f"| {what} | {ours} | {against} | {result} |", flush=True)


def faster(what: str, ours: float, peer: str, theirs: float) -> None:
    show(what, f"{ours:.2f} s", f"{peer}: {theirs:.2f} s", f"{theirs / ours:.1f}x faster")


def times(what: str, ours: float, base: str, its: float) -> None:
    show(what, f"{ours:.2f} s", f"{base}: {its:.2f} s", f"{ours / its:.1f}x its time")


def size(what: str, ours: Sessionmart, live: inputs.LiveCopy) -> None:
    stored = ours.db.stat().st_size
    show(what, f"{stored / 1e6:,.0f} MB", f"input: {live.size / 1e6:,.0f} MB", f"{stored / live.size:.2f}")


def after_append(live: inputs.LiveCopy, refresh: Callable[[], Run]) -> float:
    def attempt() -> Run:
        live.append_turn()
        return refresh()

    return median_seconds(attempt)


def cold_build(ours: Sessionmart) -> tuple[Run, Run]:
    """The first build, and the first search, which makes the search store."""
    runs = ours("build"), ours("search", "error", "--all")
    ours.check_totals()
    return runs


def peak(runs: tuple[Run, ...]) -> str:
    return f"{max(run.peak_bytes for run in runs) / 1e9:.2f} GB"


def measure_reports(ours: Sessionmart, peers: Peers) -> None:
    daily = median_seconds(partial(ours, "report", "daily"), 9)
    faster("`report daily`", daily, "ccusage", median_seconds(peers.ccusage_daily))
    [session] = ours.row("select session_id from ctx_turns group by all order by count(*) desc, 1 limit 1")
    names = [path.stem for path in sorted(REPORTS.glob("[a-z]*.sql")) if not path.stem.startswith("fleet")]
    commands: dict[str, tuple[str, ...]] = {f"report {name}": ("report", name) for name in names}
    commands |= {"show": ("show", str(session)), "search": ("search", "error", "--session", str(session))}
    seconds = {name: median_seconds(partial(ours, *command)) for name, command in commands.items()}
    slowest = max(seconds, key=seconds.__getitem__)
    times(f"Slowest other report, `show` or `search`: `{slowest}`", seconds[slowest], "`report daily`", daily)
    floor = median_seconds(partial(run, [sys.executable, "-c", "import duckdb"], ours.env), 9)
    times("`search` in one session", seconds["search"], "`import duckdb`", floor)
    for words in ("error", "a-b"):
        everywhere = median_seconds(partial(ours, "search", words, "--all"))
        times(f"`search {words} --all`", everywhere, "`import duckdb`", floor)


def measure(args: argparse.Namespace, work: Path) -> None:
    print("| What | sessionmart | Against | Result |\n| --- | --- | --- | --- |")
    sample = SampleProject(work / "sample")
    sample.dbt("parse")
    parse = median_seconds(partial(sample.dbt, "parse"))
    times(
        "`dbt build` on the sample",
        median_seconds(partial(sample.dbt, "build"), 3),
        "warm `dbt parse`",
        parse,
    )

    live = inputs.LiveCopy(args.transcripts, work / "input")
    # A cold run happens once per home, so each side gets three homes, and they take turns.
    colds, syncs = [], []
    for attempt in range(3):
        ours = Sessionmart(live.projects, work / f"ours-{attempt}")
        peers = Peers(live, work / f"peers-{attempt}", args.agentsview, args.ccusage)
        colds.append(cold_build(ours))
        syncs.append(peers.agentsview_sync().seconds)
    build, store = sorted(colds, key=lambda cold: cold[0].seconds + cold[1].seconds)[1]
    faster(
        "Cold build and search store",
        build.seconds + store.seconds,
        "agentsview",
        statistics.median(syncs),
    )
    times("The search store alone", store.seconds, "the build", build.seconds)
    show("Peak memory", peak(tuple(run for cold in colds for run in cold)))
    size("Warehouse file", ours, live)
    idle = median_seconds(partial(ours, "build"))
    faster("`build` with nothing new", idle, "agentsview", median_seconds(peers.agentsview_sync))
    measure_reports(ours, peers)
    refresh = after_append(live, partial(ours, "build"))
    times("`build` after one more turn", refresh, "warm `dbt parse`", parse)

    if args.large:
        large_live = inputs.LiveCopy(args.large, work / "large-input")
        large = Sessionmart(large_live.projects, work / "large")
        label = f"{large_live.size / 1e9:.0f} GB"
        large_cold = cold_build(large)
        times(f"{label}: cold build", large_cold[0].seconds, "on the smaller input", build.seconds)
        show(f"{label}: peak memory", peak(large_cold))
        size(f"{label}: warehouse file", large, large_live)
        large_refresh = after_append(large_live, partial(large, "build"))
        times(f"{label}: `build` after one more turn", large_refresh, "on the smaller input", refresh)

    for label, make in (("50,000 tiny files", inputs.tiny_files), ("One 500 MB session", inputs.one_session)):
        odd = cold_build(Sessionmart(make(work / make.__name__), work / f"{make.__name__}-home"))
        show(f"{label}: cold build", f"{odd[0].seconds:.1f} s", "", f"{peak(odd)} at peak")

    synced = after_append(live, peers.agentsview_sync)
    delays = ours.watch_delays(live, args.refreshes)
    times("`build --watch`, from append to visible row", statistics.median(delays), "agentsview", synced)
    size(f"Warehouse file after {args.refreshes} refreshes", ours, live)
    ours.check_totals()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("transcripts", type=Path, help="a Claude Code folder of about 1 GB")
    parser.add_argument("--large", type=Path, help="one of about 10 GB")
    parser.add_argument("--grow", metavar="PROGRAM", help="make 1 GB and 10 GB from the first folder")
    parser.add_argument("--agentsview", default="agentsview", metavar="PROGRAM")
    parser.add_argument("--ccusage", default="ccusage", metavar="PROGRAM")
    parser.add_argument("--refreshes", type=int, default=200)
    parser.add_argument("--work", type=Path, help="scratch space, on the same file system as the folders")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=args.work) as scratch:
        work = Path(scratch)
        if args.grow:
            source, args.transcripts, args.large = args.transcripts, work / "1gb", work / "10gb"
            for folder, megabytes in ((args.transcripts, "1000"), (args.large, "10000")):
                subprocess.run(
                    [args.grow, source, folder, "--mb", megabytes], check=True, capture_output=True
                )
        measure(args, work)


if __name__ == "__main__":
    main()
