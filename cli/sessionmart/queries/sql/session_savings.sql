select
    title,
    action,
    assumption,
    is_upper_bound,
    arg_max(seq, largest_saving_usd) filter (where ctx_session_id = session_id) as seq,
    sum(saving_usd) as saving_usd
from savings
where session_id = getvariable('session_id')
group by title, action, assumption, is_upper_bound
having sum(saving_usd) >= 0.01
order by sum(saving_usd) desc, title asc
