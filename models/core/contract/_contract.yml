# What an agent's folder must end in. Each model here is the union of the agents' `int_<agent>__<name>`, made by
# union_agents() from the columns below: it fails on any other column, and on a missing one that is `required`.
# A column that an agent leaves out or null takes its `default`, and a `bound` keeps its values in a safe range.
models:
  - name: int_agent_lines
    description: >
      One row per record of the archive and session that it belongs to. A row never changes once its line has
      landed. Pruning removes a session's lines by it, and a refresh learns from it which sessions have new ones.
    columns:
      - &agent {name: agent, data_type: varchar, description: "{{ doc('sm_agent') }}"}
      - &entry_id
        name: entry_id
        data_type: bigint
        description: The record in the archive.
        config: &required {meta: {required: true}}
      - name: session_id
        data_type: varchar
        description: The session or subagent that the line names, through session_key(). Null if it names none.
        config: *required
      - name: linked_session_id
        data_type: varchar
        description: >
          A session whose lines the agent must see together with this one's, such as a parent or the source of a
          fork. Linked sessions are refreshed together.
      - name: is_shared
        data_type: boolean
        description: >
          Whether the line serves many sessions and belongs to none, as a project's path does. Pruning keeps it, and
          its `linked_session_id` is an earlier session that it changes.
        config: {meta: {default: "false"}}
      - name: written_at
        data_type: timestamp
        description: When the line was written, if it says so.
        config: &time {meta: {bound: time}}
      - name: unknown_type
        data_type: varchar
        description: A type on the line that the agent's models do not know. It is listed in schema_drift.
      - name: unknown_kind
        data_type: varchar
        description: What has that type, such as the line or one of its blocks.
        config: {meta: {default: "'line'"}}

  - name: int_agent_messages
    description: >
      One row per message, part of a message or copy of one. The rows of one message share `message_key`, in
      whichever files and sessions they are; the core counts them once. A billed call that belongs to no message is a
      row of its own, with the role `assistant` and the entry_type `usage`.
    columns:
      - *agent
      - *entry_id
      - &part_idx
        name: part_idx
        data_type: integer
        description: Tells apart, in order, the messages that one line holds.
        config: &zero {meta: {default: "0"}}
      - &root_session_id
        name: root_session_id
        data_type: varchar
        description: The session; for a subagent at any depth, the session at the top.
        config: *required
      - &subagent_id {name: subagent_id, data_type: varchar, description: "The subagent, within that session."}
      - {name: file_path, data_type: varchar, description: File that holds the line., config: *required}
      - name: position
        data_type: bigint
        description: Order of the messages within a file, where that of the lines is not it.
        config: {meta: {default: entry_id}}
      - name: message_key
        data_type: uuid
        description: >
          From message_key(). Equal on every part and copy of a message, on every machine. If a later line can take a
          key away from a row, the sessions that may share that key must be linked.
        config: *required
      - name: alias_key
        data_type: uuid
        description: A key under which later copies of this copy would arrive. They are left out.
      - name: variant
        data_type: varchar
        description: >
          For keys that can be reused. Rows with one key and different variants are different messages. A row without
          a variant joins the first.
      - name: line_key
        data_type: varchar
        description: Equal on a line and its copies. They take the first of their variants.
      - {name: role, data_type: varchar, description: "`user`, `assistant` or `toolResult`.", config: *required}
      - name: entry_type
        data_type: varchar
        description: "{{ doc('sm_entry_type') }}"
        config: {meta: {default: "'message'"}}
      - name: created_at
        data_type: timestamp
        description: When the line was written, in UTC. A message is dated by its earliest row.
        config: {meta: {required: true, bound: time}}
      - name: ended_at
        data_type: timestamp
        description: When the message ended, if later.
        config: {meta: {default: created_at, bound: time}}
      - name: opens_stretch
        data_type: boolean
        description: Whether it is a prompt, of a person or a machine, that sets the model to work.
        config: &no {meta: {default: "false"}}
      - {name: line_trigger, data_type: varchar, description: "{{ doc('sm_trigger_source') }}"}
      - name: notified_task_id
        data_type: varchar
        description: On a notification, the id of the background task, subagent or tool call that it is about.
      - name: is_sidechain
        data_type: boolean
        description: Whether it is a subagent's.
        config: {meta: {default: subagent_id is not null}}
      - {name: is_fork_copy, data_type: boolean, description: Whether the line shows that it is a copy., config: *no}
      - name: is_nested
        data_type: boolean
        description: Whether it is only quoted inside another line. It is billed, but is no part of the conversation.
        config: *no
      - {name: is_reply, data_type: boolean, description: Whether a model wrote it., config: *no}
      - name: is_partial
        data_type: boolean
        description: Whether the row may hold only some of the message's blocks, so that all rows' blocks are merged.
        config: *no
      - name: is_final
        data_type: boolean
        description: Whether the row has the final token counts. Such a row is the one whose calls are billed.
        config: {meta: {default: "true"}}
      - name: version
        data_type: bigint
        description: Among equally final rows of a message, the highest counts.
        config: *zero
      - {name: is_aborted, data_type: boolean, description: Whether the reply was cut off., config: *no}
      - {name: model, data_type: varchar, description: The model of a reply that has no row in int_agent_calls.}
      - {name: provider, data_type: varchar, description: Who serves that model.}
      - name: lacks_usage
        data_type: boolean
        description: Whether such a reply has no usage at all. Its tokens are then null in the ctx layer, and else 0.
        config: *no
      - {name: cwd, data_type: varchar, description: Working directory.}
      - {name: git_branch, data_type: varchar, description: Branch checked out.}
      - {name: subagent_type, data_type: varchar, description: "The subagent's type, if the line names it."}
      - {name: skill, data_type: varchar, description: Skill that was active.}
      - {name: mcp_server, data_type: varchar, description: MCP server that the client attributes the reply to.}
      - {name: cache_miss_reason, data_type: varchar, description: The API's reason for a cache miss.}
      - {name: clean_text, data_type: varchar, description: "Of a prompt, what was typed, without framing."}
      - {name: sender_display, data_type: varchar, description: "Name of the sender, in a chat channel."}
      - {name: sender_id_raw, data_type: varchar, description: The chat channel's id of the sender.}

  - name: int_agent_contents
    description: >
      One row per row of int_agent_messages that has content. An agent's is a view that reads each record on its own,
      with no join or window, so that content is stored only once.
    columns:
      - *entry_id
      - *part_idx
      - name: content_blocks
        data_type: json
        description: >
          An array of blocks: `text` (text), `thinking` (thinking), `image`, `tool_use` (id, name, input) and
          `tool_result` (tool_use_id, content, is_error).
        config: *required
      - name: is_whole
        data_type: boolean
        description: True spares reading the row again for a merge. Only for a row that is never `is_partial`.
        config: *no

  - name: int_agent_tool_calls
    description: One row per tool call in a row of int_agent_messages. Copies repeat a call.
    columns:
      - *entry_id
      - *part_idx
      - *root_session_id
      - {name: block_idx, data_type: integer, description: "Place in the row, from 0. It tells apart calls with one id.", config: *zero}
      - &tool_use_id
        name: tool_use_id
        data_type: varchar
        description: The id that ties a call to its result.
        config: *required
      - {name: tool_name, data_type: varchar, description: Name of the tool., config: *required}
      - name: tool_kind
        data_type: varchar
        description: "{{ doc('sm_tool_kind') }}"
        config: {meta: {default: "'other'"}}
      - {name: mcp_server, data_type: varchar, description: "The tool's MCP server, unless its name shows it."}
      - {name: target_path, data_type: varchar, description: The file or folder that the arguments name.}
      - {name: command, data_type: varchar, description: The command line that a shell tool runs.}
      - {name: subagent_type, data_type: varchar, description: The type of subagent that the call asks for.}
      - {name: is_paid_search, data_type: boolean, description: Whether the tool charges for each search., config: *no}
      - &lines_added
        name: lines_added
        data_type: bigint
        description: Lines that the call adds to files. The result's figure outranks the call's.
        config: &count {meta: {bound: count}}
      - &lines_removed {name: lines_removed, data_type: bigint, description: Lines that it removes., config: *count}

  - name: int_agent_tool_results
    description: One row per tool result in a row of int_agent_messages, whose role is then `toolResult`.
    columns:
      - *entry_id
      - *part_idx
      - *root_session_id
      - {name: result_idx, data_type: integer, description: "Place among the row's results, from 0.", config: *zero}
      - *tool_use_id
      - {name: outcome, data_type: varchar, description: "{{ doc('sm_outcome') }}", config: *required}
      - name: duration_ms
        data_type: bigint
        description: The client's own figure. Without one it is the time from call to result.
        config: *count
      - {name: spawned_subagent_id, data_type: varchar, description: The subagent that the call started.}
      - {name: background_task_id, data_type: varchar, description: The background task that the call started.}
      - {name: search_count, data_type: bigint, description: How many paid searches the call made., config: *count}
      - *lines_added
      - *lines_removed

  - name: int_agent_calls
    description: >
      One row per API call that a row of int_agent_messages records. Only those of a message's counted row are billed.
    columns:
      - *agent
      - *entry_id
      - *part_idx
      - *root_session_id
      - {name: call_idx, data_type: integer, description: "0 for the row's own call, else from 1.", config: *zero}
      - name: call_type
        data_type: varchar
        description: "{{ doc('sm_call_type') }}"
        config: {meta: {default: "'response'"}}
      - name: called_at
        data_type: timestamp
        description: Time of the call in UTC. It chooses the rates.
        config: {meta: {required: true, bound: time}}
      - {name: model, data_type: varchar, description: Model id as written., config: *required}
      - {name: provider, data_type: varchar, description: "Who serves the model, if the client says so."}
      - name: has_counts
        data_type: boolean
        description: False if the call logs no usage that can be read. Its cost is then unknown.
        config: {meta: {default: "true"}}
      - name: input_tokens
        data_type: bigint
        description: Input tokens outside the cache.
        config: &tokens {meta: {default: "0", bound: count}}
      - {name: output_tokens, data_type: bigint, description: "Output tokens, thinking included.", config: *tokens}
      - {name: cache_read_tokens, data_type: bigint, description: Tokens read from the cache., config: *tokens}
      - {name: cache_write_tokens, data_type: bigint, description: Tokens written to the cache., config: *tokens}
      - {name: cache_write_1h_tokens, data_type: bigint, description: Those of them kept for an hour., config: *tokens}
      - name: requests
        data_type: >-
          struct(input bigint, output bigint, cache_read bigint, cache_write bigint, cache_write_1h bigint)[]
        description: Where the counts add up several requests, those of each, through token_count().
      - {name: web_search_requests, data_type: bigint, description: Web searches that carry a fee., config: *tokens}
      - {name: speed, data_type: varchar, description: "`fast` for fast mode, OpenAI's priority tier included."}
      - {name: service_tier, data_type: varchar, description: "Such as `batch`, `flex` or `ultrafast`."}
      - {name: inference_geo, data_type: varchar, description: "`us` for US-only inference."}
      - {name: is_refusal, data_type: boolean, description: Whether the model declined., config: *no}
      - {name: refusal_category, data_type: varchar, description: Why it declined.}
      - name: recorded_cost
        data_type: >-
          struct(input decimal(18, 12), output decimal(18, 12), cache_read decimal(18, 12),
          cache_write decimal(18, 12), web_search decimal(18, 12), total decimal(18, 12))
        description: The client's own figure in US dollars, if above 0. It is used where there is no price.
      - name: is_aggregate
        data_type: boolean
        description: Whether the counts are a sum of calls that were not logged one by one.
        config: *no
      - name: call_count
        data_type: bigint
        description: How many calls the row stands for.
        config: {meta: {default: "1", bound: count}}
      - name: spans_turns
        data_type: boolean
        description: Whether the sum is of more than one turn, and so is billed to none.
        config: *no
      - name: lacks_input
        data_type: boolean
        description: Whether only the output was logged, which makes the cost a lower bound.
        config: *no

  - name: int_agent_facts
    description: >
      What a line says about a session or a subagent, apart from messages. A row fills the columns that it knows. Of
      each, the value on the newest line counts.
    columns:
      - *entry_id
      - *root_session_id
      - *subagent_id
      - {name: title, data_type: varchar, description: A title that the client gave the session.}
      - {name: custom_title, data_type: varchar, description: A title that the person gave it.}
      - {name: session_trigger, data_type: varchar, description: "What drives it, where its prompts do not say."}
      - {name: project_path, data_type: varchar, description: "Its project, where the working directory is not it."}
      - {name: worktree_path, data_type: varchar, description: A worktree that it works in.}
      - {name: repository_path, data_type: varchar, description: That worktree's repository.}
      - {name: subagent_type, data_type: varchar, description: The subagent's type.}
      - {name: spawning_tool_use_id, data_type: varchar, description: The tool call that started the subagent.}
      - {name: is_continuation, data_type: boolean, description: Whether it began as a copy of another session.}
      - {name: pr_number, data_type: integer, description: A pull request that it is linked to.}
      - {name: pr_repository, data_type: varchar, description: That pull request's repository.}
      - name: added_chars
        data_type: bigint
        description: Length of text that the client put into the context at stated_at, outside any message.
      - {name: client_cost_usd, data_type: double, description: The client's own running total.}
      - {name: unlogged_call, data_type: varchar, description: "What a billed call was for, if it logged no usage."}
      - {name: stated_at, data_type: timestamp, description: "Time of the line, in UTC.", config: *time}

  - name: int_agent_errors
    description: One row per line that reports a failed API request, copies included.
    columns:
      - *agent
      - *entry_id
      - *root_session_id
      - {name: error_key, data_type: varchar, description: Equal on a line and its copies., config: *required}
      - {name: is_fork_copy, data_type: boolean, description: Whether the line shows that it is a copy., config: *no}
      - {name: occurred_at, data_type: timestamp, description: "Time of the failure, in UTC.", config: *time}
      - {name: cwd, data_type: varchar, description: Working directory.}
      - {name: is_retried, data_type: boolean, description: Whether the client tried again., config: *no}
      - {name: http_status, data_type: integer, description: Status of the response.}
      - {name: error_code, data_type: varchar, description: The API's name for the error.}
      - {name: message, data_type: varchar, description: The error's text.}
      - {name: resets_at, data_type: timestamp, description: "When a limit resets, in UTC.", config: *time}

  - name: int_agent_limits
    description: One row per reading of a plan's rate limit. Copied lines are left out.
    columns:
      - *agent
      - *entry_id
      - *root_session_id
      - {name: limit_id, data_type: varchar, description: The limit's name.}
      - {name: plan_type, data_type: varchar, description: The account's plan.}
      - {name: window_minutes, data_type: bigint, description: Length of the window., config: *count}
      - {name: used_percent, data_type: double, description: How much of it is used.}
      - {name: observed_at, data_type: timestamp, description: "Time of the reading, in UTC.", config: *time}
      - {name: resets_at, data_type: timestamp, description: "When the window resets, in UTC.", config: *time}
