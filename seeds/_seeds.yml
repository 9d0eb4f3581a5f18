seeds:
  - name: list_prices
    description: >
      Published prices in US dollars per million tokens: one row per model and day its prices changed.
      An empty cell is a rate nobody published, never a zero.
    config:
      # Otherwise dbt keeps the columns of the table that an earlier release made.
      full_refresh: true
      column_types:
        model: varchar
        input: decimal(14, 9)
        output: decimal(14, 9)
        cache_write_5m: decimal(14, 9)
        cache_write_1h: decimal(14, 9)
        cache_read: decimal(14, 9)
        long_context_threshold: bigint
        long_context_input: decimal(14, 9)
        long_context_output: decimal(14, 9)
        fast_multiplier: decimal(6, 4)
        effective_date: date
        source: varchar
        provider: varchar
        flex_multiplier: decimal(6, 4)
        ultrafast_multiplier: decimal(6, 4)
    columns:
      - {name: model, description: "Price key: the model id without date, cloud or gateway decoration."}
      - {name: input, description: Rate for prompt tokens that touch no cache.}
      - {name: output, description: "Rate for output tokens, thinking included."}
      - {name: cache_write_5m, description: "Rate for writing to the 5-minute cache, or to a vendor's default cache."}
      - {name: cache_write_1h, description: Rate for writing to the 1-hour cache.}
      - {name: cache_read, description: Rate for reading from the cache.}
      - {name: long_context_threshold, description: Prompt size in tokens above which the long-context rates apply.}
      - {name: long_context_input, description: Input rate above the threshold. Cache rates rise in the same ratio.}
      - {name: long_context_output, description: Output rate above the threshold.}
      - {name: fast_multiplier, description: Factor on every token rate in fast mode.}
      - {name: effective_date, description: "First UTC day of these rates. A model's first row also covers all earlier days."}
      - {name: source, description: Who published the figures.}
      - {name: provider, description: The vendor whose rates these are.}
      - {name: flex_multiplier, description: Factor on every token rate in the service tier `flex`.}
      - {name: ultrafast_multiplier, description: Factor on every token rate in the service tier `ultrafast`.}

  - name: catalog_prices
    description: >
      Vendors' prices for other models, with the columns of list_prices, which outranks it. update_catalog.py writes it
      from genai-prices, by Pydantic Services Inc., under the MIT licence in catalog_prices.LICENSE.
    config:
      full_refresh: true
      column_types:
        model: varchar
        provider: varchar
        effective_date: date
        input: decimal(14, 9)
        output: decimal(14, 9)
        cache_write_5m: decimal(14, 9)
        cache_write_1h: decimal(14, 9)
        cache_read: decimal(14, 9)
        long_context_threshold: bigint
        long_context_input: decimal(14, 9)
        long_context_output: decimal(14, 9)
        peak_hours: varchar
        peak_multiplier: decimal(6, 4)
    columns:
      - {name: peak_hours, description: "UTC hours in which the model costs more, Monday to Friday."}
      - {name: peak_multiplier, description: Factor on every token rate in those hours.}

  - name: price_list
    description: One row, which update_catalog.py writes.
    config:
      column_types: {as_of: date, catalog_source: varchar}
    columns:
      - {name: as_of, description: The last day on which the prices were known to be right.}
      - {name: catalog_source, description: The release from which catalog_prices was made.}

  - name: model_aliases
    description: Other names that gateways give to a priced model. One row per alias.
    config:
      column_types: {alias: varchar, model: varchar}
    columns:
      - {name: alias, description: "The other name, without decoration."}
      - {name: model, description: Its price key in list_prices.}
