"""Generate a fleet's exports and time the fleet build on them.

Example:
  python benchmarks/fleet.py /tmp/fleet-bench --people 2000 --events 50000000
  python benchmarks/fleet.py /tmp/fleet-small --people 100 --events 2500000 --engines duckdb spark
"""

import argparse
import sys
import tempfile
from decimal import Decimal
from pathlib import Path

import duckdb

from measure import Run, isolated_environment, run
from sessionmart.export.layout import Share
from sessionmart.export.staging import stage

ROOT = Path(__file__).resolve().parents[1]
TEAM_SIZE = 10
SECOND_MACHINE_EVERY = 10
MONTHS = ("2026-04", "2026-05", "2026-06")

# The tables that `sessionmart export` reads, for one person. Call i costs (i % 1000) / 10,000 dollars.
WAREHOUSE = """
create or replace table calls as
select
    i,
    '{person}-' || i // 200 as session_id,
    timestamp '2026-04-01 08:00' + to_milliseconds(i * (90 * 86400000::bigint) // {events}) as occurred_at,
    '/src/project-' || hash({person}, i // 200 % 4) % 500 as project,
    hash({person}, i) as noise
from range({first}, {events}) as numbers (i);

create or replace view billing_events as
select
    md5('{person}-' || i) as event_id, session_id, occurred_at, project,
    'claude_code' as agent, 'response' as call_type, 'user' as trigger_source, 'list' as price_source,
    ['claude-opus-4-6', 'claude-sonnet-4-6', 'claude-haiku-4-5'][1 + i // 20 % 3] as model,
    model as price_key, 'branch-' || i // 600 as git_branch, null::text as skill, null::text as subagent_id,
    (noise % 50)::bigint as input_tokens, (noise % 2003)::bigint as output_tokens,
    (noise % 150001)::bigint as cache_read_tokens, (noise % 5003)::bigint as cache_write_tokens,
    0::bigint as cache_write_1h_tokens, 0::bigint as web_search_requests,
    (i % 1000 * 0.0001)::decimal(18, 12) as cost_usd, cost_usd as output_cost_usd,
    0::decimal(18, 12) as input_cost_usd, input_cost_usd as cache_read_cost_usd,
    input_cost_usd as cache_write_cost_usd, input_cost_usd as web_search_cost_usd,
    false as is_fast, false as is_long_context, false as is_unfinished, false as is_progress_only,
    1::bigint as call_count, false as is_aggregate, false as lacks_input
from calls;

create or replace view ctx_tool_calls as
select
    session_id, session_id as root_session_id, i as seq, 0 as call_idx, project, occurred_at as called_at,
    'toolu_{person}_' || i as tool_use_id, ['Bash', 'Read', 'Edit', 'Grep'][1 + i // 2 % 4] as tool_name,
    noise % 25 = 0 as is_error, (noise % 9001)::bigint as duration_ms, (noise % 7001)::bigint as result_chars,
    'claude_code' as agent, case when is_error then 'error' else 'ok' end as outcome
from calls where i % 2 = 0;

create or replace view ctx_turns as
select
    session_id, i % 200 // 20 as turn_idx, occurred_at as started_at, (noise % 90001)::bigint as latency_ms,
    10 as tool_call_count, 500 as total_input_tokens, 20000 as total_output_tokens,
    1500000 as total_cache_read_tokens, 50000 as total_cache_write_tokens,
    1.0 as cost_usd, 0.0 as delegated_cost_usd
from calls where i % 20 = 0;

create schema if not exists sessionmart_internal;
create or replace view sessionmart_internal.int_session_facts as
select
    session_id as root_session_id, 'claude_code' as agent,
    min(occurred_at) as started_at, max(occurred_at) as ended_at
from calls group by all;

create or replace view sessionmart_internal.int_agent_messages as
select
    session_id as root_session_id, 'assistant' as role, occurred_at as created_at,
    null::text as variant, false as is_fork_copy
from calls;
"""


def generate(folder: Path, people: int, events: int) -> None:
    """Export a quarter for each person; every tenth has half of it on a second machine too."""
    teams, budgets = ["owner,team,valid_from"], ["team,month,budget_usd"]
    with duckdb.connect(config={"threads": 1}) as connection:
        for person in range(people):
            owner, team = f"person-{person}", person // TEAM_SIZE
            teams.append(f"{owner},team-{team},2026-01-01")
            if person % TEAM_SIZE == 0:
                teams.append(f"{owner},team-{team + 1},2026-05-15")
                budgets += [f"team-{team},{month},4000" for month in MONTHS]
            for first in (0, events // 2) if person % SECOND_MACHINE_EVERY == 0 else (0,):
                connection.execute(WAREHOUSE.format(person=person, first=first, events=events))
                share = Share(folder, owner, f"{first:016x}")
                stage(connection, share, share, keep=False)
    (folder / "teams.csv").write_text("\n".join(teams))
    (folder / "budgets.csv").write_text("\n".join(budgets))


def build(engine: str, folder: Path, scratch: Path) -> tuple[Run, object]:
    """Build and test the fleet models; return the measurements and the chargeback's totals."""
    environment = isolated_environment(scratch) | {
        "SESSIONMART_FLEET": str(folder),
        "SESSIONMART_TIMEZONE": "America/New_York",
        "SESSIONMART_DB": str(scratch / "fleet.duckdb"),
        "DBT_TARGET_PATH": str(scratch),
        "DBT_LOG_PATH": str(scratch),
        "SPARK_LOCAL_IP": "127.0.0.1",
    }
    dbt = str(Path(sys.executable).with_name("dbt"))
    target = "spark" if engine == "spark" else "local"
    figures = run([dbt, "build", "--target", target, "--select", "fleet"], environment, cwd=ROOT)
    if engine == "spark":
        database, mart = ":memory:", f"'{scratch}/spark/warehouse/*/fleet_chargeback/*.parquet'"
    else:
        database, mart = environment["SESSIONMART_DB"], "fleet_chargeback"
    with duckdb.connect(database) as connection:
        return figures, connection.execute(f"select sum(calls), sum(cost_usd) from {mart}").fetchone()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the exports go; they are kept for the next run")
    parser.add_argument("--people", type=int, default=100)
    parser.add_argument("--events", type=int, default=2_500_000, help="distinct events in the whole fleet")
    parser.add_argument("--engines", nargs="*", choices=("duckdb", "spark"), default=["duckdb"])
    args = parser.parse_args()
    each = args.events // args.people
    folder = args.folder.absolute() / f"{args.people}x{each}"
    if not (folder / "budgets.csv").exists():
        generate(folder, args.people, each)
    expected = (args.people * each, args.people * Decimal(sum(i % 1000 for i in range(each))) / 10_000)
    print("| Engine | People | Events | Seconds | Peak MB |\n|" + " --- |" * 5)
    for engine in args.engines:
        with tempfile.TemporaryDirectory(dir=args.folder.absolute()) as scratch:
            (seconds, peak, _), totals = build(engine, folder, Path(scratch))
        if totals != expected:
            sys.exit(f"{engine} gave calls and cost {totals}, not {expected}")
        print(f"| {engine} | {args.people:,} | {expected[0]:,} | {seconds:.0f} | {peak / 1e6:,.0f} |")


if __name__ == "__main__":
    main()
