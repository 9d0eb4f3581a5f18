-- Why is the total what it is?
-- table: month, naive_cost_usd as All lines, repeat_cost_usd as - Repeats, copy_cost_usd as - Copies,
-- table: added_cost_usd as + Added, cost_usd as = Billed
-- rows: last 24
select
    strftime(local_date, '%Y-%m') as month,
    sum(columns(* exclude (local_date, project))),
    sum(progress_only_cost_usd + side_call_cost_usd + web_search_cost_usd) as added_cost_usd
from daily_cost_reconciliation
where in_period(local_date) and in_project(project)
group by all
order by month nulls first;

-- notes:
select
    unnest([
        'Repeats: a streamed response is written as several lines, each with its usage.',
        'Copies: forks, side questions and backups hold responses of other files.',
        format(
            'Added: ${:,.2f} seen only in progress lines, ${:,.2f} of advisor, compaction and declined calls,'
            || ' ${:,.2f} of web searches.',
            sum(progress_only_cost_usd)::double,
            sum(side_call_cost_usd)::double,
            sum(web_search_cost_usd)::double
        ),
        format(
            'Unpriced tokens: {:,}. Unfinished responses: {:,}. Rejected lines: {:,}.',
            sum(unpriced_tokens)::bigint, sum(unfinished_responses)::bigint, sum(rejected_lines)::bigint
        )
    ])
from report
