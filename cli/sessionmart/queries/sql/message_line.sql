select
    entry_id,
    part_idx
from sessionmart_internal.int_messages
where session_id = getvariable('session_id') and seq = getvariable('seq')
