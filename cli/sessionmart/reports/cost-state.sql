-- Does the client's own total for each session agree?
-- table: session_id, local_date as Last day, title, cost_usd as Ours, client_cost_usd as Client,
-- table: difference_usd
select *
from session_reconciliation
where client_cost_usd is not null and in_period(local_date) and in_project(project)
order by abs(difference_usd) desc, session_id asc;

-- notes:
select 'The client also counts calls that leave no usage in a transcript, such as titles and compaction.'
