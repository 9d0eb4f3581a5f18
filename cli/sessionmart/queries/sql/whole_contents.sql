select
    seq,
    content_text,
    content_blocks
from ctx_session_entries
where
    session_id = getvariable('session_id')
    and seq between getvariable('first_seq') and getvariable('last_seq')
    and list_contains(getvariable('seqs'), seq)
