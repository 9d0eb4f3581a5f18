models:
  - name: int_session_findings
    description: One row per session, local day, project and reason for which its bill is known to be short.
    data_tests:
      - keys: {arguments: {unique: [session_id, local_date, project, finding, subject], nullable: [local_date]}}

  - name: int_cost_bridge
    description: The steps from the lines to the bill, per session, local day and project.
    data_tests:
      - keys: {arguments: {unique: [session_id, local_date, project], nullable: [local_date]}}

  - name: cost_reconciliation
    description: >
      One row per local month: the bridge from a plain sum of lines to the bill. For cost, calls and output tokens
      alike, naive - repeat - copy + progress_only + side_call + web_search is the figure in billing_events.
    data_tests:
      - keys: {arguments: {unique: [local_month], nullable: [local_month]}, config: {tags: whole_build}}
    config: {materialized: tracked_view}
    columns:
      - {name: local_month, description: First day of the month in the warehouse's time zone.}
      - &naive_cost_usd
        name: naive_cost_usd
        description: Cost of every response line, as a plain sum over the files would count them.
      - &repeat_cost_usd
        name: repeat_cost_usd
        description: Cost of further lines of a streamed response in the same file; subtracted.
      - &copy_cost_usd
        name: copy_cost_usd
        description: Cost of responses held again by another file; subtracted.
      - &progress_only_cost_usd
        name: progress_only_cost_usd
        description: Cost of responses seen only inside progress lines; added.
      - &side_call_cost_usd
        name: side_call_cost_usd
        description: Cost of advisor, compaction, summary and declined calls; added.
      - &web_search_cost_usd
        name: web_search_cost_usd
        description: Cost of searches reported in tool results; added.
      - &cost_usd
        name: cost_usd
        description: 'The bill: cost of the priced calls in billing_events, in US dollars.'
      - &naive_calls
        name: naive_calls
        description: Count of every response line, as a plain sum over the files would count them.
      - &repeat_calls
        name: repeat_calls
        description: Count of further lines of a streamed response in the same file; subtracted.
      - &copy_calls
        name: copy_calls
        description: Count of responses held again by another file; subtracted.
      - &progress_only_calls
        name: progress_only_calls
        description: Count of responses seen only inside progress lines; added.
      - &side_call_calls
        name: side_call_calls
        description: Count of advisor, compaction, summary and declined calls; added.
      - &web_search_calls
        name: web_search_calls
        description: Count of searches reported in tool results; added.
      - &calls
        name: calls
        description: Rows of billing_events.
      - &naive_output_tokens
        name: naive_output_tokens
        description: Output tokens of every response line, as a plain sum over the files would count them.
      - &repeat_output_tokens
        name: repeat_output_tokens
        description: Output tokens of further lines of a streamed response in the same file; subtracted.
      - &copy_output_tokens
        name: copy_output_tokens
        description: Output tokens of responses held again by another file; subtracted.
      - &progress_only_output_tokens
        name: progress_only_output_tokens
        description: Output tokens of responses seen only inside progress lines; added.
      - &side_call_output_tokens
        name: side_call_output_tokens
        description: Output tokens of advisor, compaction, summary and declined calls; added.
      - &web_search_output_tokens
        name: web_search_output_tokens
        description: Output tokens of searches reported in tool results; added.
      - &output_tokens
        name: output_tokens
        description: Output tokens in billing_events.
      - &unpriced_calls
        name: unpriced_calls
        description: Billed calls without a price, which no cost includes.
      - &unpriced_tokens
        name: unpriced_tokens
        description: All tokens of those calls.
      - &unpriced_searches
        name: unpriced_searches
        description: WebSearch calls whose result has no searchCount, and so no fee.
      - &unfinished_responses
        name: unfinished_responses
        description: Responses whose output count never became final, and is a lower bound.
      - &rejected_lines
        name: rejected_lines
        description: Lines that could not be read, dated by their file's last entry.

  - name: daily_cost_reconciliation
    description: >
      The bridge of cost_reconciliation, with one row per local day and project. A repeat or a copy counts on the
      day of the response that it repeats.
    data_tests:
      - keys: {arguments: {unique: [local_date, project], nullable: [local_date]}, config: {tags: whole_build}}
    config: {materialized: tracked_view}
    columns:
      - {name: local_date, description: Day in the warehouse's time zone.}
      - {name: project, description: "Working directory, with worktrees folded into their repository."}
      - *naive_cost_usd
      - *repeat_cost_usd
      - *copy_cost_usd
      - *progress_only_cost_usd
      - *side_call_cost_usd
      - *web_search_cost_usd
      - *cost_usd
      - *naive_calls
      - *repeat_calls
      - *copy_calls
      - *progress_only_calls
      - *side_call_calls
      - *web_search_calls
      - *calls
      - *naive_output_tokens
      - *repeat_output_tokens
      - *copy_output_tokens
      - *progress_only_output_tokens
      - *side_call_output_tokens
      - *web_search_output_tokens
      - *output_tokens
      - *unpriced_calls
      - *unpriced_tokens
      - *unpriced_searches
      - *unfinished_responses
      - *rejected_lines

  - name: session_reconciliation
    description: One row per session with a billed call, with our total beside the client's own.
    data_tests:
      - keys: {arguments: {unique: [session_id]}, config: {tags: whole_build}}
    config: {materialized: tracked_view}
    columns:
      - {name: session_id, description: The session. Both figures include its subagents.}
      - {name: project, description: Project of the session's first call.}
      - {name: title, description: "The title, as in session_costs."}
      - {name: local_date, description: Day of the session's last call in the warehouse's time zone.}
      - {name: cost_usd, description: The session's cost in billing_events.}
      - {name: client_cost_usd, description: Total on the session's last cost-state line. Null without one.}
      - name: difference_usd
        description: The client's figure less ours. The client also counts calls that leave no usage line.

  - name: warehouse_health
    description: One row per local day, project, finding and subject, for whatever makes the figures incomplete.
    data_tests:
      - keys:
          arguments:
            unique: [local_date, project, finding, subject]
            nullable: [local_date, project]
          config: {tags: whole_build}
    columns:
      - {name: local_date, description: Day in the warehouse's time zone. Null for skipped files and new types.}
      - {name: project, description: The project. Null for skipped files and new types.}
      - name: finding
        description: >
          `unpriced model`, `unpriced search`, `unfinished response`, `rejected line`, `skipped file`,
          `old price list`, or a new type from schema_drift.
      - {name: subject, description: "The model, file or type concerned."}
      - {name: is_unpriced, description: Whether the finding is about calls that no cost includes.}
      - {name: occurrences, description: "How many calls, lines or files."}
