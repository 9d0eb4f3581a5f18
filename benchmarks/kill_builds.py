"""Kill builds at random moments, finish each, and compare its tables with an undisturbed build's.

Example:
  python benchmarks/kill_builds.py ~/big-folder --kills 30
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import SESSIONMART, isolated_environment
from table_digests import differing_tables


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("transcripts", type=Path)
    parser.add_argument("--kills", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    moments = random.Random(args.seed)
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        env = isolated_environment(Path(scratch))
        build = [*SESSIONMART, "build", str(args.transcripts), "--db"]
        undisturbed, killed = Path(scratch, "undisturbed.duckdb"), Path(scratch, "killed.duckdb")

        started = time.monotonic()
        subprocess.run([*build, undisturbed], env=env, check=True, capture_output=True)
        duration = time.monotonic() - started

        for kill in range(args.kills):
            # One moment from each equal slice of the build, so that no phase is missed by chance.
            moment = duration * (kill + moments.random()) / args.kills
            while True:
                for leftover in (killed, Path(f"{killed}.wal")):
                    leftover.unlink(missing_ok=True)
                try:
                    subprocess.run([*build, killed], env=env, check=True, capture_output=True, timeout=moment)
                except subprocess.TimeoutExpired:
                    break
                # This build was quicker than the first, and was over before it could be killed.
                moment *= moments.uniform(0.7, 0.9)
            subprocess.run([*build, killed], env=env, check=True, capture_output=True)
            differing = differing_tables(undisturbed, killed)
            failures += bool(differing)
            print(f"killed at {moment:5.1f} of {duration:.1f} s: {differing or 'same tables'}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
