{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'root_session_id'}) }}

-- cost = tokens × rate × tier × location, for each class of tokens, + $0.01 a web search

with calls as materialized (
    select * from {{ ref('int_agent_calls') }}
    where {{ in_linked_sessions() }}
),

-- Reading an id takes several regular expressions, so each spelling among these calls is read once.
spellings as (
    select
        model,
        {{ bare_model_id('model') }} as bare_id,
        regexp_matches(lower(model), 'claude-.*-fast\b') as names_fast_mode,
        contains(lower(model), 'us-gov') as names_gov_cloud,
        regexp_extract(lower(model), '([a-z-]+)\.anthropic\.', 1) as bedrock_region
    from calls
    group by model
),

model_ids as (
    select
        spellings.*,
        coalesce(exact_aliases.price_key, bare_aliases.price_key, spellings.bare_id) as price_key
    from spellings
    left join {{ ref('int_model_aliases') }} as exact_aliases on lower(spellings.model) = exact_aliases.alias
    left join {{ ref('int_model_aliases') }} as bare_aliases on spellings.bare_id = bare_aliases.alias
),

-- Each call beside the rates of its UTC day. One without a time takes the newest.
rated_calls as (
    select
        calls.*,
        model_ids.price_key,
        prices.* exclude (price_key, provider, price_source), -- noqa: RF02
        prices.provider as vendor,
        prices.price_source as rate_source,
        calls.cache_write_tokens - calls.cache_write_1h_tokens as cache_write_5m_tokens,
        coalesce(
            (calls.speed = 'fast' or model_ids.names_fast_mode)
            and calls.service_tier is distinct from 'batch'
            -- The speed is that of the model that answered; the one that declined may have no fast mode.
            and (calls.call_type <> 'declined' or prices.fast_multiplier is not null),
            false
        ) as is_fast,
        case
            when model_ids.names_gov_cloud and prices.is_claude then 1.2
            when calls.inference_geo = 'us' and prices.has_geo_premium then 1.1
            when not prices.has_region_premium or model_ids.bedrock_region = 'global' then 1
            when prices.cloud_region = 'regional' then 1.1
            when prices.cloud_region = 'auto' and model_ids.bedrock_region <> '' then 1.1
            else 1
        end::decimal(2, 1) as location_factor,
        -- A refusal before any output became free, and later three categories were billed again.
        case
            when not calls.is_refusal or calls.output_tokens > 0 or calls.called_at < '2026-06-02' then false
            when calls.called_at < '2026-09-24' then true
            else coalesce(calls.refusal_category, '') not in ('bio', 'frontier_llm', 'reasoning_extraction')
        end as is_free_refusal,
        -- Each request is tested alone against the threshold. A sum of unlogged calls is never tested.
        list_filter(
            case
                when calls.is_aggregate then []
                when len(calls.requests) > 1 then calls.requests
                else [{
                        'input': calls.input_tokens, 'output': calls.output_tokens,
                        'cache_read': calls.cache_read_tokens, 'cache_write': calls.cache_write_tokens,
                        'cache_write_1h': calls.cache_write_1h_tokens
                    }]
            end,
            lambda request: request.input + request.cache_read + request.cache_write
            > prices.long_context_threshold
        ) as long_requests
    from calls
    left join model_ids on calls.model = model_ids.model
    left join {{ ref('int_prices') }} as prices
        on
            model_ids.price_key = prices.price_key
            and coalesce(calls.called_at::date, date '9999-12-31') >= prices.valid_from
            and coalesce(calls.called_at::date, date '9999-12-31') < prices.valid_until
),

quantities as (
    select
        *,
        len(long_requests) > 0 as is_long_context,
        -- Null where no rate is published for the tier.
        location_factor * case
            when service_tier = 'batch' then 0.5
            when service_tier = 'flex' then flex_multiplier
            when service_tier = 'ultrafast' then ultrafast_multiplier
            when list_contains(peak_hours, hour(called_at)) and isodow(called_at) <= 5 then peak_multiplier
            when not is_fast then 1
            when has_fast_long_context or len(long_requests) = 0 then fast_multiplier
        end::decimal(20, 4) as factor,
        -- The part of each count that pays long-context rates.
        least(input_tokens, coalesce(list_sum([r.input for r in long_requests]), 0))::bigint as long_in,
        least(output_tokens, coalesce(list_sum([r.output for r in long_requests]), 0))::bigint as long_out,
        least(cache_read_tokens, coalesce(list_sum([r.cache_read for r in long_requests]), 0))::bigint
            as long_read,
        least(cache_write_1h_tokens, coalesce(list_sum([r.cache_write_1h for r in long_requests]), 0))::bigint
            as long_1h,
        least(
            cache_write_5m_tokens,
            coalesce(list_sum([greatest(r.cache_write - r.cache_write_1h, 0) for r in long_requests]), 0)
        )::bigint as long_5m
    from rated_calls
    where not (is_free_refusal and call_type = 'declined')
),

-- The formula. Rates are per million tokens. A missing one counts as 0 here, and price_source rules on it.
list_costs as (
    select
        *,
        case when is_free_refusal then 0 else coalesce(factor, 0) end * 0.000001 as scale,
        (scale * (
            coalesce((input_tokens - long_in) * input, 0) + coalesce(long_in * long_input, 0)
        ))::decimal(30, 12) as input_cost,
        (scale * (
            coalesce((output_tokens - long_out) * output, 0) + coalesce(long_out * long_output, 0)
        ))::decimal(30, 12) as output_cost,
        (scale * (
            coalesce((cache_read_tokens - long_read) * cache_read, 0)
            + coalesce(long_read * long_cache_read, 0)
        ))::decimal(30, 12) as cache_read_cost,
        (scale * (
            coalesce((cache_write_5m_tokens - long_5m) * cache_write_5m, 0)
            + coalesce(long_5m * long_cache_write_5m, 0)
            + coalesce((cache_write_1h_tokens - long_1h) * cache_write_1h, 0)
            + coalesce(long_1h * long_cache_write_1h, 0)
        ))::decimal(30, 12) as cache_write_cost,
        web_search_requests * 0.01 as web_search_cost
    from quantities
),

totals as (
    select
        *,
        input_cost + output_cost + cache_read_cost + cache_write_cost + web_search_cost as total_cost,
        coalesce(
            input is not null
            and factor is not null
            and (not is_long_context or long_input + long_output is not null)
            and (cache_read_tokens = 0 or cache_read is not null)
            and (cache_write_5m_tokens = 0 or cache_write_5m is not null)
            and (cache_write_1h_tokens = 0 or cache_write_1h is not null),
            false
        ) as has_rates,
        greatest(input_tokens, output_tokens, cache_read_tokens, cache_write_tokens)
        = {{ max_token_count() }} as has_capped_count
    from list_costs
),

-- Absurd amounts are not believed, so that a call's parts can always be added up.
sourced as (
    select
        *,
        [
            recorded_cost.input, recorded_cost.output, recorded_cost.cache_read, recorded_cost.cache_write,
            recorded_cost.web_search, recorded_cost.total
        ] as recorded_parts,
        case
            when total_cost < 1000000 and (is_free_refusal or call_type = 'web_search') then 'list'
            when total_cost < 1000000 and has_counts and has_rates and not has_capped_count then rate_source
            when
                recorded_cost.total > 0
                and list_min(recorded_parts) >= 0 and list_max(recorded_parts) < 200000
                then 'recorded'
        end as price_source
    from totals
),

costs as (
    select
        *,
        case
            when price_source = 'recorded' then recorded_cost
            when price_source is not null
                then {
                        'input': input_cost::decimal(18, 12),
                        'output': output_cost::decimal(18, 12),
                        'cache_read': cache_read_cost::decimal(18, 12),
                        'cache_write': cache_write_cost::decimal(18, 12),
                        'web_search': web_search_cost::decimal(18, 12),
                        'total': total_cost::decimal(18, 12)
                    }
        end as cost
    from sourced
)

select
    entry_id,
    part_idx,
    root_session_id,
    call_idx,
    call_type,
    model,
    price_key,
    coalesce(provider, vendor, case when price_key like 'claude-%' then 'anthropic' end) as provider,
    has_counts,
    call_count,
    is_aggregate,
    spans_turns,
    lacks_input,
    input_tokens,
    output_tokens,
    cache_read_tokens,
    cache_write_tokens,
    cache_write_1h_tokens,
    web_search_requests,
    case
        when is_aggregate or lacks_input then null
        when len(requests) > 0 then requests[-1].input + requests[-1].cache_read + requests[-1].cache_write
        else input_tokens + cache_read_tokens + cache_write_tokens
    end as context_tokens,
    service_tier,
    is_fast,
    is_long_context,
    cost.input as input_cost_usd,
    cost.output as output_cost_usd,
    cost.cache_read as cache_read_cost_usd,
    cost.cache_write as cache_write_cost_usd,
    cost.web_search as web_search_cost_usd,
    cost.total as cost_usd,
    (factor * case when is_long_context then long_input else input end)::decimal(18, 9)
        as input_usd_per_mtok,
    (factor * case when is_long_context then long_cache_write_5m else cache_write_5m end)::decimal(18, 9)
        as cache_write_5m_usd_per_mtok,
    (factor * case when is_long_context then long_cache_write_1h else cache_write_1h end)::decimal(18, 9)
        as cache_write_1h_usd_per_mtok,
    (factor * case when is_long_context then long_cache_read else cache_read end)::decimal(18, 9)
        as cache_read_usd_per_mtok,
    price_source
from costs
