{{ config(materialized='tracked_view', post_hook="{{ sessionmart.create_ctx_search() }}") }}

with long_entries as (
    select
        * exclude (content_text, content_blocks, block_ids, result_chars),
        -- Two JSON texts around a control character. As one, they would take twice the memory to parse.
        concat(to_json(content_text), chr(1), content_blocks) as content
    from {{ ref('int_entries') }}
    where has_long_values
),

whole_entries as (
    {{ with_whole_values('long_entries', 'content') }}
),

entries as (
    select * from {{ ref('int_entries') }}
    where not has_long_values
    union all by name
    select
        * exclude (content),
        nullif(string_split(content, chr(1))[1], '') ->> '$' as content_text,
        cast(nullif(string_split(content, chr(1))[2], '') as json) as content_blocks
    from whole_entries
),

-- Tokens are those of the message's own call. Its cost also has the calls made on its behalf.
bills as (
    select
        ctx_session_id,
        seq,
        any_value({
            'input': input_tokens, 'output': output_tokens, 'cache_read': cache_read_tokens,
            'cache_write': cache_write_tokens, 'model': model, 'provider': provider
        }) filter (where call_idx = 0 and call_type <> 'web_search') as own,
        case when count(cost_usd) = count(*) then sum(cost_usd) end as cost_usd
    from {{ ref('billing_events') }}
    group by ctx_session_id, seq
)

select
    entries.session_id,
    entries.seq,
    entries.entry_type,
    entries.role,
    entries.created_at,
    entries.content_text,
    entries.content_blocks,
    {%- for class in ['input', 'output', 'cache_read', 'cache_write'] %}
        coalesce(bills.own.{{ class }}, entries.unbilled_tokens) as {{ class }}_tokens,
    {%- endfor %}
    coalesce(bills.own.model, entries.stated_model) as model,
    coalesce(bills.own.provider, entries.stated_provider) as provider,
    entries.trigger_source,
    entries.is_automated,
    entries.sender_display,
    entries.sender_id_raw,
    entries.agent,
    entries.parent_session_id,
    entries.root_session_id,
    entries.turn_idx,
    entries.entry_id,
    bills.cost_usd
from entries
left join bills on entries.session_id = bills.ctx_session_id and entries.seq = bills.seq
