-- What are the last 20 entries of a session that hold all of some words?
-- dbt compile -s search_session --vars '{session_id: ..., words: error connection}'
{% set session_id = var('session_id', '') | string | replace("'", "''") %}
{% set words = var('words', 'error') | string | replace("'", "''") %}
select *
from {{ ref('ctx_session_entries').schema }}.ctx_search('{{ session_id }}', '{{ words }}')
order by seq desc
limit 20
