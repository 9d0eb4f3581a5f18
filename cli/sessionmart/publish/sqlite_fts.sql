-- sqlfluff:dialect:sqlite
create virtual table ctx_fts using fts5
(content_text, session_id unindexed, content = 'ctx_session_entries');

-- Gather 32 MB of terms before each write, in place of 1 MB: a bulk load then has little to merge.
insert into ctx_fts (ctx_fts, rank) values ('hashsize', 33554432);
