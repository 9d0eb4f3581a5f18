-- What in the context was the money spent on?
-- layout: sections
-- table: ranked_by, source, tool_name as Tool, mcp_server as MCP server, target_path as File,
-- table: program as Command, item as Costliest item, session_id, items, tokens, calls, share, cost_usd
-- rows: first 8
with costs as not materialized (
    select * from context_costs
    where in_period(local_date) and in_project(project) and in_agent(agent)
),

rankings as (
    select
        case
            when grouping(source) = 0 then 'source'
            when grouping(tool_name) = 0 then 'tool'
            when grouping(mcp_server) = 0 then 'mcp_server'
            when grouping(target_path) = 0 then 'file'
            else 'command'
        end as ranked_by,
        source,
        tool_name,
        mcp_server,
        target_path,
        program,
        count(*) filter (where is_first_day) as items,
        coalesce(sum(tokens) filter (where is_first_day), 0) as tokens,
        sum(cost_usd) as cost_usd
    from costs
    group by grouping sets (source, tool_name, mcp_server, target_path, program) -- noqa: PRS
    having coalesce(source, tool_name, mcp_server, target_path, program) is not null
),

costliest as (
    select
        ctx_session_id,
        item_idx,
        sum(calls) as calls,
        sum(cost_usd) as cost_usd
    from costs
    group by all
    order by cost_usd desc, ctx_session_id asc, item_idx asc
    limit 100
),

items as (
    select
        'item' as ranked_by,
        concat_ws(
            ' ',
            coalesce(costs.tool_name, costs.source),
            coalesce(costs.command, parse_filename(costs.target_path))
        ) as item,
        costs.session_id,
        costs.ctx_session_id,
        costs.seq,
        costs.tokens,
        costliest.calls,
        costliest.cost_usd
    from costliest
    inner join costs
        on costliest.ctx_session_id = costs.ctx_session_id and costliest.item_idx = costs.item_idx
    qualify row_number() over (partition by costs.ctx_session_id, costs.item_idx) = 1
),

ranked as (
    select * from rankings
    union all by name
    select * from items
)

select
    *,
    cost_usd / nullif(sum(cost_usd) filter (where ranked_by = 'source') over (), 0) as share
from ranked
order by
    list_position(['source', 'tool', 'mcp_server', 'file', 'command', 'item'], ranked_by) asc,
    cost_usd desc,
    coalesce(source, tool_name, mcp_server, target_path, program, ctx_session_id) asc,
    seq asc;

-- notes:
with bill as (
    select sum(cost_usd) as cost_usd from daily_costs
    where in_period(local_date) and in_project(project) and in_agent(agent)
)

select
    format(
        'Context cost ${:,.2f}, {:.0f}% of the bill. An item is paid for again by every call that holds it.',
        sum(report.cost_usd)::double, 100 * sum(report.cost_usd) / nullif(max(bill.cost_usd), 0)
    )
from report, bill
where report.ranked_by = 'source'
union all
select 'Each table ranks the same money in another way. --limit sets the rows of each.'
