models:
  - name: daily_costs
    description: One row per local day, project, agent and model. Adds up to billing_events.
    data_tests:
      - keys:
          arguments:
            unique: [local_date, project, agent, model, price_key]
            nullable: [local_date, price_key]
          config: {tags: whole_build}
    columns:
      - &local_date
        name: local_date
        description: Day of the calls in the warehouse's time zone. Null for calls without a time.
      - &project
        name: project
        description: Working directory, with worktrees folded into their repository.
      - &agent {name: agent, description: "{{ doc('sm_agent') }}"}
      - &model
        name: model
        description: Model id as the transcript has it; `(web search)` for search fees.
      - &price_key {name: price_key, description: "The model's id in the price list, the same for every spelling."}
      - &calls {name: calls, description: "Billed calls, also those that the client logged only as a sum."}
      - &unpriced_calls
        name: unpriced_calls
        description: Calls without a price. Their tokens are counted, but no cost column includes them.
      - &input_tokens {name: input_tokens, description: Prompt tokens neither read from the cache nor written to it.}
      - &output_tokens {name: output_tokens, description: "Tokens generated, thinking included."}
      - &cache_read_tokens {name: cache_read_tokens, description: Prompt tokens read from the cache.}
      - &cache_write_tokens {name: cache_write_tokens, description: Prompt tokens written to the cache.}
      - &input_cost_usd {name: input_cost_usd, description: The part of cost_usd for input_tokens.}
      - &output_cost_usd {name: output_cost_usd, description: The part of cost_usd for output_tokens.}
      - &cache_read_cost_usd {name: cache_read_cost_usd, description: The part of cost_usd for cache_read_tokens.}
      - &cache_write_cost_usd {name: cache_write_cost_usd, description: The part of cost_usd for cache_write_tokens.}
      - &web_search_cost_usd {name: web_search_cost_usd, description: The part of cost_usd for web searches.}
      - &cost_usd
        name: cost_usd
        description: Cost of the priced calls in US dollars. Null if none has a price.

  - name: hourly_activity
    description: One row per local day, hour of that day and project. Adds up to billing_events.
    data_tests:
      - keys:
          arguments:
            unique: [local_date, local_hour, project]
            nullable: [local_date, local_hour]
          config: {tags: whole_build}
    columns:
      - *local_date
      - &local_hour
        name: local_hour
        description: Hour on the local clock, 0 to 23. The hour repeated when clocks go back is one row.
      - *project
      - *calls
      - *output_tokens
      - &total_tokens {name: total_tokens, description: "Input, output, cache-read and cache-write tokens."}
      - *cost_usd
      - *unpriced_calls

  - name: session_costs
    description: One row per session with a billed call, its subagents included. Adds up to billing_events.
    data_tests:
      - keys: {arguments: {unique: [session_id]}}
    columns:
      - &session_id {name: session_id, description: The session. Subagents count under their parent.}
      - *agent
      - {name: project, description: Project of the session's first call.}
      - name: title
        description: The title that the user gave, else the client's, else the first prompt. 200 characters at most.
      - &first_call_at {name: first_call_at, description: "Time of the first call, in UTC."}
      - &last_call_at {name: last_call_at, description: "Time of the last call, in UTC."}
      - {name: turns, description: Prompts that led to a billed call.}
      - *calls
      - *unpriced_calls
      - *output_tokens
      - *total_tokens
      - &delegated_cost_usd
        name: delegated_cost_usd
        description: The part of cost_usd that subagents spent. Null if none of their calls has a price.
      - *cost_usd
      - &lines_added {name: lines_added, description: Lines that successful tool calls added to files.}
      - &lines_removed {name: lines_removed, description: Lines that they removed.}
      - &commits {name: commits, description: "Runs of `git commit` in successful tool calls, amendments aside."}

  - name: session_daily_costs
    description: >
      One row per session, local day and project, for limiting sessions to a period. Adds up to billing_events.
    data_tests:
      - keys:
          arguments:
            unique: [session_id, local_date, project]
            nullable: [local_date]
          config: {tags: whole_build}
    columns:
      - *session_id
      - *local_date
      - *project
      - *first_call_at
      - *last_call_at
      - *calls
      - *output_tokens
      - *total_tokens
      - *delegated_cost_usd
      - *cost_usd
      - *unpriced_calls

  - name: turn_costs
    description: >
      One row per turn, local day and project, with the subagents that the turn started. A turn that runs past
      midnight has two rows. Adds up to billing_events.
    data_tests:
      - keys:
          arguments: {unique: [session_id, turn_idx, local_date, project], nullable: [turn_idx, local_date]}
    columns:
      - *session_id
      - &turn_idx
        name: turn_idx
        description: >
          The turn, as in ctx_turns; for work that follows a background task's notification, the turn that started
          the task. Null for other automated work.
      - *local_date
      - *project
      - {name: started_at, description: "Time of the prompt, or else of the first call, in UTC."}
      - {name: prompt, description: "The prompt's first 200 characters, on one line."}
      - *calls
      - *output_tokens
      - *total_tokens
      - *delegated_cost_usd
      - *cost_usd
      - name: background_cost_usd
        description: >
          The part of cost_usd spent after notifications of background tasks that the turn started. Null if none of
          those calls has a price.
      - *unpriced_calls

  - name: block_costs
    description: >
      One row per five-hour block, local day, project and session. Claude Code and Codex each have their own
      blocks. One opens with the first call made after the last one ended. Adds up to billing_events.
    data_tests:
      - keys:
          arguments:
            unique: [agent, block_started_at, local_date, project, session_id]
            nullable: [block_started_at, local_date]
          config: {tags: whole_build}
    columns:
      - *agent
      - name: block_started_at
        description: The block's first call, rounded down to the UTC hour. Null for other agents, and without a time.
      - {name: block_ends_at, description: Five hours after the start. A call at this instant is still inside.}
      - *local_date
      - *project
      - *session_id
      - *last_call_at
      - *calls
      - *output_tokens
      - *total_tokens
      - *cost_usd
      - *unpriced_calls
      - *first_call_at

  - name: attribution_costs
    description: >
      One row per local day, project, subagent type, skill, MCP server and trigger. A call is in one row only, so
      this adds up to billing_events.
    data_tests:
      - keys:
          arguments:
            unique: [local_date, project, subagent_type, skill, mcp_server, trigger_source]
            nullable: [local_date, subagent_type, skill, mcp_server, trigger_source]
          config: {tags: whole_build}
    columns:
      - *local_date
      - *project
      - &subagent_type
        name: subagent_type
        description: Type of the subagent; `(unnamed)` if the client did not say. Null in the main conversation.
      - &skill {name: skill, description: The skill to which the client attributed the calls.}
      - &mcp_server {name: mcp_server, description: The MCP server to which the client attributed the calls.}
      - &trigger_source {name: trigger_source, description: "What set the work off, as in ctx_session_entries."}
      - *calls
      - *output_tokens
      - *total_tokens
      - *cost_usd
      - *unpriced_calls

  - name: branch_costs
    description: >
      One row per local day, project, agent, git branch and set of pull requests. A pull request belongs to one branch.
      Adds up to billing_events.
    data_tests:
      - keys:
          arguments:
            unique: [local_date, project, git_branch, pull_requests, agent]
            nullable: [local_date, git_branch, pull_requests]
          config: {tags: whole_build}
    columns:
      - *local_date
      - *project
      - &git_branch {name: git_branch, description: The branch that was checked out.}
      - name: pull_requests
        description: >
          Numbers of the pull requests linked from the branch, separated by commas. On a trunk such as main, only
          those linked by the same session.
      - *calls
      - *output_tokens
      - *total_tokens
      - *cost_usd
      - *unpriced_calls
      - *agent
      - *lines_added
      - *lines_removed
      - *commits

  - name: int_pull_request_links
    description: One row per session and pull request that it links, with the branch that it was on at the first link.
    data_tests:
      - keys: {arguments: {unique: [session_id, pr_repository, pr_number], nullable: [pr_repository]}}

  - name: hourly_costs
    description: >
      billing_events summed per session, turn, hour and every other dimension that the marts of spend group by. They
      are all made from it. Adds up to billing_events.
    data_tests:
      - keys:
          arguments:
            unique: [session_id, agent, project, model, price_key, is_background, is_delegated, utc_hour, is_on_the_hour,
                     local_date, local_hour, git_branch, turn_idx, subagent_type, skill, mcp_server, trigger_source]
            nullable: [utc_hour, is_on_the_hour, local_date, local_hour, git_branch, turn_idx, subagent_type, skill,
                       mcp_server, trigger_source, price_key]
    columns:
      - *session_id
      - {name: utc_hour, description: Start of the hour in UTC. Null for calls without a time.}
      - {name: is_on_the_hour, description: Whether the calls were made at that very instant.}
      - *local_date
      - *local_hour
      - *agent
      - *project
      - *git_branch
      - *model
      - *price_key
      - *turn_idx
      - {name: is_background, description: Whether the calls followed a notification of a task that the turn started.}
      - {name: is_delegated, description: Whether a subagent made them.}
      - *subagent_type
      - *skill
      - *mcp_server
      - *trigger_source
      - *first_call_at
      - *last_call_at
      - *calls
      - *unpriced_calls
      - *input_tokens
      - *output_tokens
      - *cache_read_tokens
      - *cache_write_tokens
      - *total_tokens
      - *input_cost_usd
      - *output_cost_usd
      - *cache_read_cost_usd
      - *cache_write_cost_usd
      - *web_search_cost_usd
      - *cost_usd
