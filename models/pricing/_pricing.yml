models:
  - name: int_prices
    description: The rates of each price key over time.
    config: {materialized: tracked_table, meta: {refresh: lookup}}
  - name: int_model_aliases
    description: Other names of priced models.
    config: {materialized: tracked_table, meta: {refresh: lookup}}
  - name: int_priced_calls
    description: One row per API call recorded on a line, with its cost. Not deduplicated.
    config: {materialized: tracked_table, meta: {refresh: new_lines}}
  - name: model_pricing
    description: Today's rates, one row per model id.
    config: {materialized: tracked_table, meta: {refresh: all_rows}}
