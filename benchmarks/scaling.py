"""Time the rarer jobs on an input and on one ten times its size, to find any that grows faster than its work.

Example:
  python benchmarks/scaling.py mixed-100mb mixed-1gb --first-release .venv-0.1/bin/sessionmart
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import inputs
from contenders import Sessionmart
from measure import Run, run


def jobs(source: Path, work: Path, tenths: int, first_release: str | None) -> Iterator[tuple[str, Run]]:
    ours = Sessionmart(source, work / "home")
    yield "build", ours("build")
    yield "publish", ours("publish", f"sqlite:///{work / 'published.sqlite'}")
    yield "export", ours("export", work / "fleet", "--owner", "benchmark")
    yield "dashboard", ours("dashboard", "--out", work / "dashboard.html")
    config = ours.home / ".config" / "sessionmart"
    config.mkdir(parents=True, exist_ok=True)
    (config / "discounts.csv").write_text("model,discount_percent\nclaude-*,10\n")
    yield "a price change", ours("build")
    [session] = ours.row("select min(session_id) from ctx_sessions")
    yield "prune", ours("prune", "--session", session, "--yes")

    if first_release:
        upgraded = Sessionmart(source, work / "upgraded")
        run([first_release, "build"], upgraded.env)
        yield "migration and build", upgraded("build")
    forks = inputs.forks(work / "forks", 500 * tenths)
    yield "500 and 5,000 forks", Sessionmart(forks, work / "forks-home")("build")
    session_folder = inputs.one_session(work / "session", 5_000 * tenths)
    yield "one session of 5,000 and 50,000 calls", Sessionmart(session_folder, work / "session-home")("build")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("usual", type=Path)
    parser.add_argument("tenfold", type=Path)
    parser.add_argument("--first-release", metavar="PROGRAM", help="writes the warehouse to migrate")
    args = parser.parse_args()
    print("| Job | Usual | Ten times | Growth | Peak |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        usual = jobs(args.usual, Path(one), 1, args.first_release)
        tenfold = jobs(args.tenfold, Path(other), 10, args.first_release)
        for (job, small), (_, large) in zip(usual, tenfold, strict=True):
            figures = f"{small.seconds:.1f} s | {large.seconds:.1f} s | {large.seconds / small.seconds:.1f}x"
            print(f"| {job} | {figures} | {large.peak_bytes / 1e9:.2f} GB |", flush=True)


if __name__ == "__main__":
    main()
