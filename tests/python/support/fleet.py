"""A fleet of three owners, exported from real warehouses, for the fleet tests of both engines."""

from support import lines
from support.lines import assistant, tool_result, tool_use, user
from support.project import Project

ZONE = "Asia/Kolkata"
EXPORTED = "+billing_events +ctx_turns +ctx_tool_calls +int_sessions"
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
)
BUDGETS = 'team,month,budget_usd\npayments,Jun-26,0.01\nSearch,2026-06,"$1,500.00"\nSearch,8/1/2026,20\n'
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
        project.env["DBT_TARGET_PATH"] = str(base / "target")
        lines.write(project.sources / "sessions.jsonl", records)
        project.dbt("build", "--select", EXPORTED, "--exclude-resource-type", "test", "unit_test")
        project.cli("export", folder, "--owner", owner)
        warehouses.append(project)
    for stray in (".a1b2.tmp", "._a1b2.parquet", "Thumbs.db"):
        (folder / "billing_events/owner=ada/month=2026-06" / stray).write_text("half a file")
    (folder / "teams.csv").write_text(TEAMS, newline="")
    (folder / "budgets.csv").write_text(BUDGETS)
    return folder, warehouses
