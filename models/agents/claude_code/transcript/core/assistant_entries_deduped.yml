models:
  - name: assistant_entries_deduped
    description: >
      One row per Claude Code response over all files, and of no other agent: the line of assistant_entries with its final usage.
      Safe to sum. Rows with model `<synthetic>` are the client's own notices and have no cost.
      For the whole bill, other agents and search fees included, use billing_events.
    data_tests:
      - keys: &one_row_per_assistant_line
          arguments:
            unique: [entry_id]
            references:
              - {columns: [entry_id], to: "ref('assistant_entries')", to_columns: [entry_id]}
    columns: &response_columns
      - {name: entry_id, description: The chosen line in entries and assistant_entries.}
      - {name: message_id, description: "The API's id of the response, which every copy keeps."}
      - {name: role, description: Always `assistant`.}
      - {name: model, description: Model id as it was written; `<synthetic>` on the client's own notices.}
      - {name: container, description: The code-execution container that served the response.}
      - {name: stop_reason, description: "Why the response ended. If null, the output count may be too low."}
      - {name: stop_sequence, description: The stop sequence that ended the response.}
      - {name: stop_details, description: "More about the stop, such as the category of a refusal."}
      - {name: context_management, description: Edits that the API made to the context.}
      - {name: request_id, description: Id of the HTTP request. Gateways omit it and replays change it.}
      - {name: is_api_error_message, description: "Whether this is an error shown by the client, never billed."}
      - {name: api_error_status, description: HTTP status of a failed request.}
      - {name: error, description: Short name of the failure.}
      - {name: tool_use_count, description: "Tool calls on the chosen line only; count ctx_tool_calls instead."}
      - name: cost_usd
        description: >
          Cost of the response in US dollars, advisor and other extra iterations included; null without a price.
          {{ doc('sm_sum_deduped') }}
      - {name: input_tokens, description: "Input tokens outside the cache. {{ doc('sm_sum_deduped') }}"}
      - {name: output_tokens, description: "Output tokens, thinking included. {{ doc('sm_sum_deduped') }}"}
      - name: cache_creation_input_tokens
        description: "Tokens written to the cache, for either lifetime. {{ doc('sm_sum_deduped') }}"
      - {name: cache_read_input_tokens, description: "Tokens read from the cache. {{ doc('sm_sum_deduped') }}"}
      - {name: cache_creation_5m, description: "The writes kept for five minutes. {{ doc('sm_sum_deduped') }}"}
      - {name: cache_creation_1h, description: "The writes kept for an hour. {{ doc('sm_sum_deduped') }}"}
      - {name: web_search_requests, description: Web searches that the API ran for the response.}
      - {name: web_fetch_requests, description: Pages that the API fetched for the response.}
      - {name: service_tier, description: "Tier that served the request, as a JSON string."}
      - {name: inference_geo, description: "Where the model ran, as a JSON string."}
      - {name: iterations, description: Usage of each model call within the response.}
      - {name: speed, description: "`standard` or `fast`, as a JSON string."}
      - {name: attribution_agent, description: Type of the subagent that made the request.}
      - {name: attribution_plugin, description: Plugin that the subagent or skill belongs to.}
      - {name: attribution_skill, description: Skill that was active.}
      - {name: cache_miss_reason_type, description: The API's reason for a cache miss.}
      - name: cache_missed_input_tokens
        description: "Tokens that the cache miss affected. {{ doc('sm_sum_deduped') }}"
      - {name: attribution_mcp_server, description: MCP server that the request is attributed to.}
      - {name: attribution_mcp_tool, description: That server's own name for the tool.}
      - {name: effort, description: Reasoning effort that was asked for.}
      - {name: thinking_tokens, description: The part of output_tokens spent thinking; never add the two.}
      - {name: is_aborted_mid_stream, description: "Whether the stream was cut off, leaving partial counts."}
      - {name: error_details, description: The API's error text.}
      - {name: quota_limits, description: State of the rate limit when the request was refused.}
      - {name: cost_per_tool_use, description: "cost_usd divided by tool_use_count; do not sum."}

  - name: assistant_entry_copies
    description: >
      One row per response and further file that holds it, as forks, side questions and backups do.
      Do not add these to a total: each was billed once, and is in assistant_entries_deduped.
    data_tests:
      - keys: *one_row_per_assistant_line
    columns: *response_columns
