models:
  - name: int_contract_prices
    description: The user's prices.csv, checked. One row per price key and start date.
    config: {materialized: ephemeral}
  - name: int_discounts
    description: The user's discounts.csv, checked. One row per row of the file and listed model that it covers.
    config: {materialized: ephemeral}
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
