-- A warning only: a model can be newer than the price list, and then its cost is null.
{{ config(severity='warn') }}

select distinct subject as model
from {{ ref('int_session_findings') }}
where finding = 'unpriced model' and {{ in_changed_sessions('session_id') }}
