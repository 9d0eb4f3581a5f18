-- Which subagent, skill or MCP server spends the tokens?
-- table: subagent_type as Subagent, skill, mcp_server as MCP server, calls, total_tokens as Tokens, cost_usd
select
    subagent_type,
    skill,
    mcp_server,
    breakdown(coalesce(price_key, model), agent) as breakdown,
    sum(columns('(calls|^output_tokens|^total_tokens|^cost_usd)$'))
from hourly_costs
where in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
group by all
order by cost_usd desc, subagent_type asc, skill asc, mcp_server asc, breakdown asc;

-- notes:
select 'Each call is in one row. The row of dashes is the main conversation.'
