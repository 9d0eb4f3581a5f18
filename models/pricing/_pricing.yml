models:
  - name: model_pricing
    description: >
      Today's standard rates, in US dollars per million tokens. One row per priced model, and one more for each other
      spelling of it found in the transcripts, so it joins to assistant_entries.model as written. Your contract rates
      and discounts are applied. Do not multiply tokens by these rates to get a cost: cost_usd also allows for the date,
      long context, fast mode and the rest.
    data_tests:
      - keys: {arguments: {unique: [model]}}
    columns:
      - {name: model, description: "Model id: a price key, or a spelling that resolves to one."}
      - {name: input_per_mtok, description: Dollars per million prompt tokens that touch no cache.}
      - {name: output_per_mtok, description: "Dollars per million output tokens, thinking included."}
      - name: cache_creation_5m_per_mtok
        description: Dollars per million tokens written to the 5-minute cache. Null if no rate is known.
      - name: cache_creation_1h_per_mtok
        description: Dollars per million tokens written to the 1-hour cache. Null if no rate is known.
      - name: cache_read_per_mtok
        description: Dollars per million tokens read from the cache. Null if no rate is known.
      - name: effective_date
        description: UTC day on which the model's prices last changed. Null if no date was published.

  - name: int_priced_calls
    description: >
      One row per API call recorded on a line, with its cost: the only place that holds the price formula. Do not sum
      it, because streamed lines and copies repeat a call. Use billing_events.
    data_tests:
      - keys: {arguments: {unique: [entry_id, part_idx, call_idx]}}
    columns:
      - {name: call_idx, description: "0 for the line's own usage, else the place of the iteration, from 1."}
      - {name: call_type, description: "response, advisor, compaction, declined, web_search or summary."}
      - {name: price_key, description: "The model id without decoration, after aliases. Set also when it has no price."}
      - {name: cache_write_1h_tokens, description: The part of cache_write_tokens that went to the 1-hour cache.}
      - {name: provider, description: "Who served the call: as the client says, or else the vendor of the price key."}
      - {name: context_tokens, description: "Prompt size of the call's last request. Null if that was not logged."}
      - {name: cost_usd, description: "Null if the model, or a class of tokens that the call used, has no rate."}
      - {name: input_usd_per_mtok, description: The input rate with this call's modifiers applied.}
      - {name: cache_write_5m_usd_per_mtok, description: The same for writes to the 5-minute cache.}
      - {name: cache_write_1h_usd_per_mtok, description: The same for writes to the 1-hour cache.}
      - {name: cache_read_usd_per_mtok, description: The same for cache reads.}
      - {name: price_source, description: "list, contract (the user's rate or discount) or recorded (the client's)."}

  - name: int_prices
    description: >
      The rates in force, after the user's contracts and discounts. One row per price key and period, which runs from
      valid_from up to the day before valid_until.
    config:
      meta: {refresh: lookup}
    data_tests:
      - keys: {arguments: {unique: [price_key, valid_from]}}

  - name: int_model_aliases
    description: One row per other name of a priced model. The user's aliases.csv outranks the seed.
    config:
      meta: {refresh: lookup}
    data_tests:
      - keys: {arguments: {unique: [alias]}}

  - name: int_price_list
    description: One row with `as_of`, the last day on which the list prices were known to be right.
    data_tests:
      - keys: {arguments: {unique: [as_of]}}

  - name: int_list_prices
    description: The published rates. One row per price key and start date.
    config: {materialized: ephemeral}

  - name: int_contract_prices
    description: The user's prices.csv, checked. One row per price key and start date.
    config: {materialized: ephemeral}

  - name: int_discounts
    description: The user's discounts.csv, checked. One row per row of the file and listed model that it covers.
    config: {materialized: ephemeral}
