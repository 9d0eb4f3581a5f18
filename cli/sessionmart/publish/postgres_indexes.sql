-- sqlfluff:dialect:postgres
create index content_text_tsv_gin_idx on ctx_session_entries using gin (content_text_tsv);

create index content_blocks_gin_idx on ctx_session_entries using gin (content_blocks jsonb_path_ops);
