create index idx_ctx_session_entries_trigger_source on ctx_session_entries (trigger_source)
where trigger_source is not null;

create index ctx_session_entries_economics_idx on ctx_session_entries (created_at, model, provider)
where input_tokens is not null;

create index ctx_session_entries_root_session_idx on ctx_session_entries (root_session_id, session_id);

create index ctx_tool_calls_tool_name_idx on ctx_tool_calls (tool_name, session_id);
