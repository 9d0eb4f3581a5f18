-- sqlfluff:dialect:sqlite
-- Times are UTC text in the form that datetime() returns, so that the two compare rightly.
create table ctx_session_entries (
    session_id text not null,
    seq integer not null,
    entry_type text,
    role text,
    created_at text,
    input_tokens integer,
    output_tokens integer,
    cache_read_tokens integer,
    cache_write_tokens integer,
    model text,
    provider text,
    trigger_source text,
    is_automated boolean,
    sender_display text,
    sender_id_raw text,
    agent text,
    parent_session_id text,
    root_session_id text not null,
    turn_idx integer,
    entry_id integer,
    cost_usd real,
    publisher text not null,
    -- Long values come last, or reading the columns after them would mean reading them too.
    content_text text,
    content_blocks text,
    primary key (session_id, seq)
);

create table ctx_turns (
    session_id text not null,
    turn_idx integer not null,
    user_seq integer,
    end_seq integer,
    user_text text,
    total_input_tokens integer,
    total_output_tokens integer,
    tool_call_count integer,
    latency_ms integer,
    started_at text,
    total_cache_read_tokens integer,
    total_cache_write_tokens integer,
    cost_usd real,
    delegated_cost_usd real,
    publisher text not null,
    primary key (session_id, turn_idx)
);

create table ctx_tool_calls (
    session_id text not null,
    seq integer not null,
    call_idx integer not null,
    tool_name text,
    tool_use_id text,
    is_error boolean,
    duration_ms integer,
    result_chars integer,
    called_at text,
    target_path text,
    root_session_id text,
    turn_idx integer,
    project text,
    publisher text not null,
    primary key (session_id, seq, call_idx)
);
