import sys

import pytest

from support.project import ROOT, Project


@pytest.mark.slow
def test_a_killed_build_is_finished_by_the_next(tmp_path):
    script = ROOT / "benchmarks" / "kill_builds.py"
    outcome = Project(tmp_path).run([sys.executable, script, ROOT / "sample", "--kills", "3"])
    assert outcome.stdout.count("same tables") == 3
