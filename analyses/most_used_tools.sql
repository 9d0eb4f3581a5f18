-- Which ten tools are called most?
select
    tool_name,
    count(*) as calls
from {{ ref('ctx_tool_calls') }}
group by all
order by calls desc, tool_name asc
limit 10
