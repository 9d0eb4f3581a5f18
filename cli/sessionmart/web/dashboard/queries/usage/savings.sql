select
    savings.local_date as day,
    project_scopes.scope,
    savings.title,
    savings.counted,
    savings.assumption,
    savings.action,
    savings.is_upper_bound::integer as is_upper_bound,
    sum(savings.occurrences) as occurrences,
    sum(savings.saving_usd) as cost_usd,
    max(savings.largest_saving_usd) as largest_usd,
    linked(arg_max(savings.ctx_session_id, savings.largest_saving_usd)) as session_id,
    linked(arg_max_null(savings.seq, savings.largest_saving_usd)) as seq
from savings
inner join project_scopes on savings.project = project_scopes.project
group by all
order by all
