select
    min(seq) as first_seq,
    max(seq) as last_seq
from sessionmart_internal.int_entries
where session_id = getvariable('session_id') and turn_idx = getvariable('turn_idx')
