with chosen as (
    select entry_id
    from {{ ref('int_credited_lines') }}
    where is_best_in_file and not is_counted and {{ in_changed_sessions() }}
)

select assistant_entries.*
from {{ ref('assistant_entries') }} as assistant_entries
semi join chosen on assistant_entries.entry_id = chosen.entry_id
