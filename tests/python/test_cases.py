"""Each folder of tests/cases holds transcripts, and queries with the values that they must give."""

import json
from decimal import Decimal

import pytest

from support.project import ROOT

CASES = ROOT / "tests" / "cases"


@pytest.mark.parametrize("name", sorted(folder.name for folder in CASES.iterdir()))
def test_case(cases, name):
    warehouse = cases(name)
    for check in json.loads((CASES / name / "expected.json").read_text()):
        value = warehouse.value(check["query"])
        value = float(value) if isinstance(value, Decimal) else value
        assert value == pytest.approx(check["value"], abs=1e-12), check["query"]
