"""A fleet of three owners, exported from real warehouses, for the fleet tests of both engines."""

import shutil

import duckdb

from sessionmart.export.layout import warehouse_id
from support import lines
from support.lines import assistant, tool_result, tool_use, user
from support.project import ROOT, Project

# Written by commit 50eace4 for the owner `ada`, from REKEYED_CASES and two sessions of one call each:
# `resumed`, and `local`, whose model is a path.
FORMAT_1 = ROOT / "tests" / "python" / "format_1_export"
REKEYED_CASES = (
    "gateway-ids",
    "gateway-id-in-a-fork",
    "gateway-placeholder-usage",
    "openclaw-turn-summary",
    "openclaw-runs-claude-code",
)

ZONE = "Asia/Kolkata"
DAY = 86400
# 30 June 18:45 UTC is 1 July 00:15 in that zone.
MONTH_END = 20 * DAY + 9 * 3600 + 45 * 60

# As a German spreadsheet saves it. Ada is lent to Search for 11 and 12 June, and moves for good in July.
TEAMS = (
    "\ufeffTeams 2026;;;;\r\n"
    ";;;;\r\n"
    "Team;Owner;Valid from;Valid to;Note\r\n"
    'Payments;ADA ;01.01.2026;;"two\r\nlines; ""quoted"""\r\n'
    "Search;ada;11.06.2026;12.06.2026;\r\n"
    '"R&D; Zürich";ada;01.07.2026;;\r\n'
    "search;007;;10.06.2026;\r\n"
    "Search;Grace;;;\r\n"
)
BUDGETS = (
    "team,month,budget_usd\n"
    "payments,Jun-26,0.01\n"
    'Search,2026-06,"$1,500.00"\n'
    "Search,8/1/2026,20\n"
    "Serach,2026-08,5\n"
)
NEIL = "O'Neil/50%"


def one_turn(session, second, **reply):
    return [user(session, second, "Go on."), assistant(session, second + 1, f"msg_{session}", **reply)]


def transcripts():
    """Each warehouse's owner and lines. A finished reply costs $0.0045."""
    prompt = user("both", 0, "Run it.")
    call = tool_use("toolu_1")
    begun = assistant("both", 1, "msg_both", call, stop=None, usage={"output_tokens": 3})
    finished = assistant("both", 1, "msg_both", call, stop="tool_use")
    paired = one_turn("paired", 60)
    return {
        "laptop": ("Ada", [prompt, begun, *one_turn("lent", DAY), *one_turn("back", 3 * DAY), *paired]),
        "desktop": (
            "ada",
            [
                prompt,
                finished,
                tool_result("both", 3, "toolu_1", is_error=True),
                *one_turn("july", MONTH_END),
            ],
        ),
        "agent": (
            "007",
            [*one_turn("in", 0), *one_turn("out", DAY), *one_turn("odd", DAY, model="mystery-1")],
        ),
        "neil": (NEIL, [*paired, *one_turn("own", 0), *one_turn("undated", 0, timestamp=None)[1:]]),
    }


def exported_fleet(base):
    """The fleet folder, and the warehouses behind it."""
    folder = base / "fleet's [exports]"
    warehouses = []
    for name, (owner, records) in transcripts().items():
        project = Project(base / name)
        lines.write(project.sources / "sessions.jsonl", records)
        project.build().cli("export", folder, "--owner", owner)
        warehouses.append(project)
    for stray in (".a1b2.tmp", "._a1b2.parquet", "Thumbs.db"):
        (folder / "billing_events/owner=ada/month=2026-06" / stray).write_text("half a file")
    (folder / "teams.csv").write_text(TEAMS, newline="")
    (folder / "budgets.csv").write_text(BUDGETS)
    return folder, warehouses


def upgraded_warehouse(base):
    """What the writer of FORMAT_1 holds later: it pruned `local` and `resumed`, and resumed that."""
    project = Project(base)
    for name in REKEYED_CASES:
        shutil.copytree(ROOT / "tests" / "cases" / name / "input", project.sources / name)
    reply = assistant("resumed", DAY + 1, "msg_later")
    lines.write(project.sources / "resumed.jsonl", [user("resumed", DAY, "Go on."), reply])
    return project.build()


def adopt(folder, project):
    """Make the files in `folder` those of this warehouse."""
    with duckdb.connect(project.db, read_only=True) as connection:
        own_id = warehouse_id(connection, project.db)
    for file in list(folder.rglob("*.parquet")):
        file.rename(file.with_stem(own_id))
