select assistant_entries.*
from {{ ref('assistant_entries') }} as assistant_entries
semi join {{ ref('int_credited_lines') }} as credited
    on assistant_entries.entry_id = credited.entry_id and credited.is_best_in_file and not credited.is_counted
