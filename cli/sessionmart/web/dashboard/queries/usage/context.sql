with costs as (
    select
        local_date,
        project,
        source,
        tool_name,
        sum(cost_usd) as cost_usd
    from context_costs
    group by all
)

select
    costs.local_date as day,
    project_scopes.scope,
    costs.source,
    case when costs.source = 'tool_result' then coalesce(tool_names.tool, '(unnamed)') end as tool,
    sum(costs.cost_usd) as cost_usd
from costs
inner join project_scopes on costs.project = project_scopes.project
left join tool_names on costs.tool_name = tool_names.tool_name
group by all
order by all
