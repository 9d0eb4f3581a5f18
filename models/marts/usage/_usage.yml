models:
  - name: tool_usage
    description: One row per session, local day, project and tool. Its calls add up to ctx_tool_calls.
    data_tests:
      - keys:
          arguments: {unique: [session_id, local_date, project, agent, tool_name], nullable: [local_date, tool_name]}
    columns:
      - &session_id {name: session_id, description: The session. Subagents count under their parent.}
      - &local_date {name: local_date, description: Day in the warehouse's time zone.}
      - &project
        name: project
        description: Working directory, with worktrees folded into their repository.
      - {name: tool_name, description: The tool.}
      - {name: calls, description: Calls of the tool.}
      - {name: answered_calls, description: Calls with a result. Divide failed_calls by this for a failure rate.}
      - {name: failed_calls, description: Calls whose result is an error. Declined and interrupted ones are not.}
      - name: durations_ms
        description: Each call's time to its result, shortest first. Waits for permission are included.
      - {name: total_duration_ms, description: The sum of durations_ms.}
      - {name: result_chars, description: Characters of text that the results put into the context.}
      - {name: max_result_chars, description: Characters in the largest result.}
      - &agent {name: agent, description: "{{ doc('sm_agent') }}"}
      - {name: declined_calls, description: Calls that the person or a permission rule refused.}
      - {name: interrupted_calls, description: Calls that were cut short.}

  - name: file_usage
    description: One row per session, local day, project and file that a tool read or changed. Failed calls aside.
    data_tests:
      - keys: {arguments: {unique: [session_id, local_date, project, agent, target_path], nullable: [local_date]}}
    columns:
      - *session_id
      - *local_date
      - *project
      - {name: target_path, description: "The file, as the call named it."}
      - {name: reads, description: Reads of the file or of a part of it.}
      - {name: repeat_reads, description: Reads after the first in one conversation. A subagent has its own.}
      - {name: edits, description: Edits and writes.}
      - {name: read_chars, description: Characters that the reads put into the context.}
      - *agent

  - name: code_changes
    description: >
      One row per session, local day, project and branch on which tool calls that succeeded changed a file or made a
      commit. Changes that a shell command makes to files are not seen.
    data_tests:
      - keys:
          arguments: {unique: [session_id, local_date, project, agent, git_branch], nullable: [local_date, git_branch]}
    columns:
      - *session_id
      - *local_date
      - *project
      - *agent
      - {name: git_branch, description: The branch that was checked out.}
      - {name: lines_added, description: Lines that edits and writes added. A line that is changed twice counts twice.}
      - {name: lines_removed, description: Lines that they removed.}
      - {name: commits, description: "Runs of `git commit`, amendments and dry runs aside."}

  - name: cache_breaks
    description: >
      One row per response that paid again for a prompt which the previous response of its conversation had left in
      the cache: at least 2,000 tokens, and 5% of what was cached.
    data_tests:
      - keys: {arguments: {unique: [event_id]}}
    columns:
      - {name: event_id, description: The response's row in billing_events.}
      - *session_id
      - {name: ctx_session_id, description: "The conversation: the session itself or one of its subagents."}
      - {name: turn_idx, description: The turn of the session.}
      - {name: occurred_at, description: "Time of the response, in UTC."}
      - *local_date
      - *project
      - {name: model, description: Model id as the transcript has it.}
      - name: cause
        description: >
          The first that applies of `compaction`, `model switch`, `idle` (longer than the cache's five minutes or
          one hour), the API's stated reason, a cause inferred from what came just before, and `unknown`.
      - {name: stated_reason, description: "The API's own reason for the miss, if it gave one."}
      - {name: idle_ms, description: Time since the previous response.}
      - {name: missed_tokens, description: Tokens that had been cached and were not read from the cache.}
      - name: extra_cost_usd
        description: What those tokens cost above the price of reading them. Part of the bill; null if unpriced.
      - *agent
      - {name: seq, description: The response's message in its conversation.}
      - {name: explanation, description: "The cause, in a sentence."}

  - name: api_errors
    description: One row per failed API request. Each retry is a row; a copied line counts once.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}, config: {tags: whole_build}}
    config: {materialized: tracked_view}
    columns:
      - {name: entry_id, description: The line that reports the error.}
      - *agent
      - *session_id
      - {name: occurred_at, description: "Time of the error, in UTC."}
      - *local_date
      - {name: project, description: The session's project.}
      - name: kind
        description: One of `rate limit`, `overloaded`, `login`, `server`, `request`, `network` and `other`.
      - {name: http_status, description: "HTTP status, if the line gives one."}
      - {name: is_retried, description: Whether the client tried again by itself.}
      - {name: resets_at, description: "When the limit was due to lift, in UTC, if the line gives a full time."}
      - {name: message, description: The error's first 300 characters.}
