{{ config(materialized='tracked_view') }}

select
    * exclude (is_error, text, model, tokens, tools, result),
    role = 'user' and entry_type = 'message' as opens_stretch,
    case when opens_stretch then text end as clean_text
from {{ ref('int_gemini__entries') }}
