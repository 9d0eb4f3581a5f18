"""The marts that 10 GB of transcripts would give, and those of a large fleet, without the transcripts.

The spread is unkind: 400 projects over three years, so that few sessions share a day and a project.
"""

ROWS = """
create temp macro pick(seed, salt, choices) as cast(hash(seed, salt) % choices as integer);
create temp macro skewed(seed, salt, choices) as
    cast(floor(choices * (pick(seed, salt, 9973) / 9973) ** 3) as integer);

create temp table events as
select
    n,
    n % 70000 as turn,
    turn % 45000 as session,
    md5(session::varchar) as session_id,
    1 + turn // 45000 as turn_idx,
    date '2024-01-01' + pick(session, 'day', 1096) + (pick(n, 'late', 40) = 0)::integer as local_date,
    8 + pick(turn, 'hour', 12) as local_hour,
    '/home/dev/work/service-' || skewed(session, 'project', 400) as project,
    'model-' || skewed(turn + n % 2, 'model', 12) as model,
    'tool-' || skewed(n, 'tool', 80) as tool_name,
    pick(n, 'tokens', 200000) as tokens,
    (pick(n, 'cost', 9999999) * (1 + skewed(session, 'size', 50)) / 1e9)::decimal(18, 8) as cost
from range(750000) as numbers (n);

insert into daily_costs by name
select
    local_date, project, model, count(*) as calls, 0 as unpriced_calls,
    sum(tokens // 90) as input_tokens, sum(tokens // 70) as output_tokens,
    sum(tokens) as cache_read_tokens, sum(tokens // 20) as cache_write_tokens,
    sum(cost) * 0.1 as input_cost_usd, sum(cost) * 0.2 as output_cost_usd,
    sum(cost) * 0.4 as cache_read_cost_usd, sum(cost) * 0.3 as cache_write_cost_usd,
    0 as web_search_cost_usd, sum(cost) as cost_usd
from events group by local_date, project, model;

insert into daily_cost_reconciliation by name
select
    local_date, project, sum(cost) as cost_usd, sum(cost) * 2 as naive_cost_usd,
    sum(cost) * 0.9 as repeat_cost_usd, sum(cost) * 0.2 as copy_cost_usd,
    sum(cost) * 0.1 as side_call_cost_usd,
    0 as progress_only_cost_usd, 0 as web_search_cost_usd,
    0 as unpriced_searches, 0 as unfinished_responses, 0 as rejected_lines
from events group by local_date, project;

insert into hourly_activity by name
select local_date, local_hour, project, count(*) as calls, sum(cost) as cost_usd from events group by all;

insert into tool_usage by name
select
    session_id, local_date, project, tool_name, count(*) as calls, count(*) as answered_calls,
    count(*) filter (where pick(n, 'fails', 20) = 0) as failed_calls
from events group by all;

insert into cache_breaks by name
select
    md5(n::varchar) as event_id, session_id, local_date, project, tokens as missed_tokens, 600000 as idle_ms,
    ['idle', 'compaction', 'model switch', 'unknown'][1 + pick(n, 'cause', 4)] as cause,
    cost as extra_cost_usd
from events where pick(n, 'breaks', 14) = 0;

insert into context_costs by name
select local_date, project, 'tool_result' as source, tool_name, cost * 0.8 as cost_usd from events;

insert into session_costs by name
select session_id, project, 'session ' || session || ' ' || repeat(session_id, 6) as title
from events group by all;

insert into session_daily_costs by name
select session_id, local_date, project, count(*) as calls, 0 as delegated_cost_usd, sum(cost) as cost_usd
from events group by all;

insert into turn_costs by name
select
    session_id, turn_idx, local_date, project, 'prompt ' || turn || ' ' || repeat('é', 180) as prompt,
    count(*) as calls, 0 as delegated_cost_usd, sum(cost) as cost_usd
from events group by all;

create temp table workdays as
select
    n,
    'person-' || n % 2000 as owner,
    date '2025-01-01' + pick(n, 'day', 730) as usage_date,
    'team-' || (skewed(owner, 'team', 60) + (n % 2000 < 50 and usage_date > '2026-03-10')::integer) as team,
    'service-' || skewed(n % 6000, 'project', 3000) as project,
    'model-' || skewed(n, 'model', 8) as model,
    1 + pick(n, 'calls', 300) as calls,
    0 as unpriced_calls,
    (pick(n, 'cost', 9999999) * (1 + skewed(owner, 'size', 9)) / 1e6)::decimal(18, 6) as cost_usd
from range(200000) as numbers (n);

insert into fleet_daily_costs by name select * exclude (n) from workdays;

insert into fleet_chargeback by name
select
    date_trunc('month', usage_date) as month, team, owner,
    count(distinct usage_date) as active_days, sum(cost_usd) as cost_usd
from workdays group by all;

insert into fleet_budgets by name
select month, team, sum(cost_usd) as cost_usd,
    round(sum(cost_usd) * (0.8 + pick(team, 'budget', 8) / 10), -1) as budget_usd
from fleet_chargeback group by month, team;

insert into fleet_tool_health by name
select
    date_trunc('month', usage_date) as month, team, sum(calls) as calls, sum(calls) as answered_calls,
    sum(calls * pick(team, 'fails', 14) // 100) as failed_calls
from workdays group by all;
"""

USAGE_MARTS = (
    "cache_breaks",
    "context_costs",
    "daily_cost_reconciliation",
    "daily_costs",
    "hourly_activity",
    "savings",
    "session_costs",
    "session_daily_costs",
    "tool_usage",
    "turn_costs",
)
FLEET_MARTS = ("fleet_budgets", "fleet_chargeback", "fleet_daily_costs", "fleet_tool_health")


def editable(built, folder, *, keep_rows=True, marts=USAGE_MARTS):
    """A copy of a built project whose marts are all tables, so that a test can change their rows."""
    project = built.copy(folder)
    kinds = dict(project.query("select table_name, table_type from information_schema.tables"))
    steps = [f"attach '{built.db}' as built (read_only)"]
    for mart in marts:
        steps.append(f"drop {kinds[mart].split()[-1]} {mart}")
        steps.append(f"create table {mart} as from built.{mart} where {keep_rows}")
    project.execute(";".join(steps))
    return project


def generated(built, fleet, folder):
    """A project with the large marts. Their columns are those of two real builds."""
    project = editable(built, folder, keep_rows=False)
    shapes = "".join(f"create table {mart} as from built.{mart} limit 0;" for mart in FLEET_MARTS)
    project.execute(f"attach '{fleet.db}' as built (read_only); {shapes} {ROWS}")
    return project
