macros:
  - name: bare_model_id
    description: >
      A model id in lower case, without the date, version, cloud prefix and other decoration that leave its price
      unchanged. It runs several regular expressions, so apply it to distinct ids.
    arguments:
      - {name: model, type: string, description: SQL expression of the id.}
  - name: token_count
    description: >
      A count that is safe to add up: 0 if it is null or negative, and at most 10^12. A call that
      reaches that is left without a price.
    arguments:
      - {name: count, type: string, description: SQL expression of the count.}
  - name: claude_token_counts
    description: >
      The counts of a Claude usage object as a struct. The total of cache writes rules; whatever its split does not put
      in the 1-hour cache is a 5-minute write.
    arguments:
      - {name: usage, type: string, description: SQL expression of the parsed usage object or iteration.}
