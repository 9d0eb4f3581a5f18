-- This view is slow to read, and is needed twice.
create or replace temp table reconciliation as
select * from daily_cost_reconciliation;

create or replace temp table project_scopes as
with projects as (
    select
        project,
        cost_usd
    from reconciliation
    union all
    select distinct
        project,
        null as cost_usd
    from tool_usage
),

-- Where paths are left out, projects whose folders have one name are numbered.
named as (
    select
        project,
        row_number() over (order by sum(cost_usd) desc, project asc) as place,
        row_number() over (partition by shown(project) order by sum(cost_usd) desc, project asc) as namesake
    from projects
    group by project
)

select
    project,
    right(shown(project), 300) || case when namesake > 1 then ' (' || namesake || ')' else '' end as name,
    case when place <= getvariable('max_projects') then name else '(other projects)' end as scope
from named;

-- A model has one name here, whichever cloud or gateway served it.
create or replace temp table model_names as
select
    coalesce(price_key, model) as model_id,
    case
        when row_number() over (order by sum(cost_usd) desc, model_id asc) <= getvariable('max_names')
            then left(shown(model_id), 100)
        else '(other models)'
    end as model
from daily_costs
group by model_id;

create or replace temp table tool_names as
select
    tool_name,
    case
        when row_number() over (order by sum(calls) desc, tool_name asc) <= getvariable('max_names')
            then left(coalesce(shown(tool_name), '(unnamed)'), 100)
        else '(other tools)'
    end as tool
from tool_usage
group by tool_name;
