macros:
  - name: bare_model_id
    description: >
      A model id in lower case, without the date, version, cloud prefix and other decoration that leave its price
      unchanged. It runs several regular expressions, so apply it to distinct ids.
    arguments:
      - {name: model, type: string, description: SQL expression of the id.}
  - name: token_count
    description: >
      A count that is safe to add up: 0 if it is null or negative, and capped where a sum could overflow. A call that
      reaches the cap is left without a price.
    arguments:
      - {name: count, type: string, description: SQL expression of the count.}
  - name: claude_token_counts
    description: >
      The counts of a Claude usage object as a struct. The total of cache writes rules; whatever its split does not put
      in the 1-hour cache is a 5-minute write.
    arguments:
      - {name: usage, type: string, description: SQL expression of the parsed usage object or iteration.}
  - name: token_cost
    description: >
      Dollars for one class of tokens in int_priced_calls, from that model's `price`, `multiplier` and
      `is_free_refusal`. A missing rate makes it null only if such tokens were used.
    arguments:
      - {name: tokens, type: string, description: SQL expression of all tokens of the class.}
      - {name: long_tokens, type: string, description: SQL expression of the part billed at long-context rates.}
      - {name: rate, type: string, description: Name of the rate's column in int_prices.}
