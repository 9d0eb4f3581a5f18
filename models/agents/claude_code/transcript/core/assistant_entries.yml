models:
  - name: assistant_entries
    description: >-
      One row per assistant line. DO NOT SUM or count this table: a response is written as one line per
      content block, each repeating its usage, and forks copy those lines again. assistant_entries_deduped has
      one row per response.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: assistant}}
    columns:
      - name: entry_id
        description: The line that the row comes from. References entries.entry_id.
      - name: message_id
        description: The API's id for the response, shared by all its lines and their copies.
      - name: role
        description: The message's role, normally assistant.
      - name: model
        description: >-
          Model id as written, or the empty string if there is none. <synthetic> marks a notice made by the
          client, which is never billed. Joins to model_pricing.model when the model has a price.
      - name: container
        description: The code execution container that the response used.
      - name: stop_reason
        description: >-
          Why the model stopped, such as end_turn or tool_use. Clients set it on all lines of a response, on
          the last or on none.
      - name: stop_sequence
        description: The stop sequence that ended the response.
      - name: stop_details
        description: More about the stop, such as the category of a refusal.
      - name: context_management
        description: Edits that the API made to the context for this request.
      - name: request_id
        description: Id of the HTTP request. Gateways can omit it, and replays can change it.
      - name: is_api_error_message
        description: True when the line reports a failed request, which is not billed.
      - name: api_error_status
        description: >-
          HTTP status of a failed request. Repeats on each line of a response, so group
          assistant_entries_deduped instead.
      - name: error
        description: Short name of the failure, such as rate_limit.
      - name: tool_use_count
        description: Tool calls on this line alone, so nearly always 0 or 1.
      - name: cost_usd
        description: >-
          Cost in US dollars of the usage on this line, with advisor, compaction and declined calls. Null
          without a price. DO NOT SUM: it repeats on each line of a response. Sum assistant_entries_deduped.
      - name: input_tokens
        description: >-
          Prompt tokens that were neither read from the cache nor written to it. DO NOT SUM: it repeats on
          each line of a response. Sum assistant_entries_deduped.
      - name: output_tokens
        description: >-
          Tokens generated, with thinking. Early lines of a response can hold a partial count. DO NOT SUM: it
          repeats on each line of a response. Sum assistant_entries_deduped.
      - name: cache_creation_input_tokens
        description: >-
          Prompt tokens written to the cache, for 5 minutes or 1 hour. DO NOT SUM: it repeats on each line of
          a response. Sum assistant_entries_deduped.
      - name: cache_read_input_tokens
        description: >-
          Prompt tokens read from the cache. DO NOT SUM: it repeats on each line of a response. Sum
          assistant_entries_deduped.
      - name: cache_creation_5m
        description: >-
          The part of the cache writes kept for 5 minutes. DO NOT SUM: it repeats on each line of a response.
          Sum assistant_entries_deduped.
      - name: cache_creation_1h
        description: >-
          The part of the cache writes kept for 1 hour. DO NOT SUM: it repeats on each line of a response. Sum
          assistant_entries_deduped.
      - name: web_search_requests
        description: >-
          Web searches that the API ran within the response. DO NOT SUM: it repeats on each line of a
          response. Sum assistant_entries_deduped.
      - name: web_fetch_requests
        description: >-
          Web pages that the API fetched within the response. DO NOT SUM: it repeats on each line of a
          response. Sum assistant_entries_deduped.
      - name: service_tier
        description: Service tier as a JSON string, such as "standard" or "batch".
      - name: inference_geo
        description: Where inference ran, as a JSON string such as "us" or "global".
      - name: iterations
        description: >-
          Usage of each model call within the response, as an array. assistant_usage_iterations has it as
          rows.
      - name: speed
        description: Speed served, as the JSON string "standard" or "fast".
      - name: attribution_agent
        description: >-
          Type of the subagent that gave the response, with its plugin as a prefix if it has one. Repeats on
          each line of a response, so group assistant_entries_deduped instead.
      - name: attribution_plugin
        description: >-
          Plugin that the active subagent or skill comes from. Repeats on each line of a response, so group
          assistant_entries_deduped instead.
      - name: attribution_skill
        description: >-
          Skill that was active for the response. Repeats on each line of a response, so group
          assistant_entries_deduped instead.
      - name: cache_miss_reason_type
        description: >-
          The API's reason for a cache miss, such as model_changed or tools_changed. Repeats on each line of a
          response, so group assistant_entries_deduped instead.
      - name: cache_missed_input_tokens
        description: >-
          Prompt tokens that the miss kept from being read from the cache. DO NOT SUM: it repeats on each line
          of a response. Sum assistant_entries_deduped.
      - name: attribution_mcp_server
        description: >-
          MCP server to which the client attributes the response. Repeats on each line of a response, so group
          assistant_entries_deduped instead.
      - name: attribution_mcp_tool
        description: >-
          That server's own name for the tool. Repeats on each line of a response, so group
          assistant_entries_deduped instead.
      - name: effort
        description: >-
          Reasoning effort requested, such as medium or high. Repeats on each line of a response, so group
          assistant_entries_deduped instead.
      - name: thinking_tokens
        description: >-
          The part of output_tokens spent on thinking. DO NOT SUM: it repeats on each line of a response. Sum
          assistant_entries_deduped.
      - name: is_aborted_mid_stream
        description: True when the response was cut off, so that its counts are a lower bound.
      - name: error_details
        description: The API's full reply to a failed request.
      - name: quota_limits
        description: State of the rate limit when the request was throttled. Its resetsAt is in Unix seconds.
      - name: cost_per_tool_use
        description: >-
          cost_usd divided by tool_use_count. Null on a line without tool calls. DO NOT SUM: it repeats on
          each line of a response. Sum assistant_entries_deduped.
