models:
  - name: int_context_calls
    description: >
      One row per response whose context can be followed, with what the one before it held. A context runs from one
      fresh start to the next. When it shrinks, `tokens_per_place` falls, so that every item keeps its place.
    data_tests:
      - keys: {arguments: {unique: [event_id]}}

  - name: int_context_items
    description: One row per thing in a context, in order, with its measured size and the place where it ends.
    data_tests:
      - keys: {arguments: {unique: [ctx_session_id, item_idx]}}

  - name: context_costs
    description: >
      One row per item of a context and local day of the calls that paid for it. It divides the input, cache-read and
      cache-write cost of billing_events, and adds up to that on every day.
    data_tests:
      - keys: {arguments: {unique: [ctx_session_id, item_idx, local_date], nullable: [local_date]}}
    columns:
      - &session_id {name: session_id, description: The session. Subagents count under their parent.}
      - &local_date {name: local_date, description: Day of the calls that paid. Null for calls without a time.}
      - {name: project, description: Project of the call that first held the item.}
      - &agent {name: agent, description: "{{ doc('sm_agent') }}"}
      - {name: ctx_session_id, description: "The conversation: the session itself or one of its subagents."}
      - name: item_idx
        description: The item's number in its conversation, from 1. Negative for a call that cannot be divided.
      - name: seq
        description: >
          The item's message in ctx_session_entries. For what no message holds, such as the start-up context, the
          response that first paid for it.
      - {name: entry_id, description: That message's line in the archive.}
      - name: source
        description: >
          `startup` (all that the first call held), `prompt` (any other message in the user's role), `reply`,
          `tool_result`, `summary` or `other`.
      - {name: tool_name, description: The tool that gave the result.}
      - {name: tool_use_id, description: The call in ctx_tool_calls.}
      - {name: mcp_server, description: The tool's MCP server.}
      - {name: target_path, description: The file or folder that the call named.}
      - {name: command, description: The first 200 characters of the command line that it ran.}
      - {name: program, description: "What that command line runs, such as `rg` or `git diff`."}
      - name: tokens
        description: The item's size when it arrived. It repeats on each day, so sum it only where is_first_day.
      - {name: calls, description: Calls that held the item on this day.}
      - {name: is_first_day, description: Whether this is the item's first row.}
      - {name: cost_usd, description: What those calls paid for the item. Null if none has a price.}

  - name: int_advice
    description: One row per kind of saving, with the words in which it is put to the user.

  - name: int_call_savings
    description: One row per call and change that would have altered its cost.

  - name: int_item_savings
    description: One row per row of context_costs and change that would have lowered its cost.

  - name: savings
    description: >
      One row per session, local day, project and kind of advice, with what following it would have saved. Sum one
      kind for one agent over a period, and act if that is above zero. Kinds overlap, so never add them together.
    data_tests:
      - keys: {arguments: {unique: [session_id, local_date, project, agent, advice], nullable: [local_date]}}
    columns:
      - *session_id
      - *local_date
      - {name: project, description: "Working directory, with worktrees folded into their repository."}
      - *agent
      - name: advice
        description: >
          `cache_lifetime`, `cold_resume`, `long_context`, `oversized_result`, `repeated_read`, `startup_context`,
          `subagent_model` or `fast_mode`.
      - {name: occurrences, description: How many of what `counted` names. An item counts on its first day.}
      - {name: cost_usd, description: What they cost.}
      - {name: saving_usd, description: What the change would have saved. Negative where it would have cost more.}
      - {name: largest_saving_usd, description: The saving on the row's largest single case.}
      - {name: ctx_session_id, description: The conversation of that case.}
      - {name: seq, description: Its message.}
      - {name: subject, description: "Its tool, file or model, where the advice is about one."}
      - {name: title, description: The advice in a few words.}
      - {name: counted, description: What `occurrences` counts.}
      - {name: is_upper_bound, description: Whether saving_usd is the most that could have been saved.}
      - {name: assumption, description: What saving_usd takes for granted.}
      - {name: action, description: "What to do, in this agent."}
