select
    sessionmart_internal.folding_version() || string_agg(signature, '' order by model) as rules,
    min(watermark) as watermark
from sessionmart_internal.build_state
where model in ('int_entries', 'int_sessions')
