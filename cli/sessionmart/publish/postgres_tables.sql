-- sqlfluff:dialect:postgres
-- A tsvector holds 1 MB at most. Text that would overflow it is indexed by as much of its start as fits.
create or replace function ctx_to_tsvector(content text) returns tsvector
language plpgsql immutable strict as $$
begin
    loop
        begin
            return to_tsvector('english', content);
        exception when program_limit_exceeded then
            content := left(content, length(content) / 2);
        end;
    end loop;
end
$$;

-- What jsonb refuses (NaN, a huge exponent, very deep nesting) is kept as one JSON string.
create or replace function ctx_to_jsonb(content text) returns jsonb
language plpgsql immutable strict as $$
begin
    return cast(content as jsonb);
exception when data_exception or program_limit_exceeded then
    return to_jsonb(content);
end
$$;

create table ctx_session_entries (
    session_id text not null,
    seq integer not null,
    entry_type text,
    role text,
    created_at timestamptz,
    input_tokens bigint,
    output_tokens bigint,
    cache_read_tokens bigint,
    cache_write_tokens bigint,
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
    entry_id bigint,
    cost_usd double precision,
    publisher text not null,
    content_text text,
    content_blocks jsonb,
    content_text_tsv tsvector generated always as (ctx_to_tsvector(content_text)) stored,
    primary key (session_id, seq)
);

create table ctx_turns (
    session_id text not null,
    turn_idx integer not null,
    user_seq integer,
    end_seq integer,
    user_text text,
    total_input_tokens bigint,
    total_output_tokens bigint,
    tool_call_count integer,
    latency_ms bigint,
    started_at timestamptz,
    total_cache_read_tokens bigint,
    total_cache_write_tokens bigint,
    cost_usd double precision,
    delegated_cost_usd double precision,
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
    duration_ms bigint,
    result_chars bigint,
    called_at timestamptz,
    target_path text,
    root_session_id text,
    turn_idx integer,
    project text,
    publisher text not null,
    primary key (session_id, seq, call_idx)
);
