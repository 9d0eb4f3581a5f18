models:
  - name: int_fleet__csv_rows
    description: One row per row of teams.csv and budgets.csv. A file that cannot be read stops the build.
    # Set here, since dbt_project.yml cannot see the vars of a project that uses this one as a package.
    config: &with_a_fleet_folder
      enabled: "{{ ((var('sessionmart_fleet', '') or env_var('SESSIONMART_FLEET', '')) != '') | as_bool }}"
    data_tests:
      - keys: {arguments: {unique: [file_name, row_no]}}

  - name: stg_fleet__csv_rows
    description: Those rows as the reader gives them on DuckDB, or one row with the `problem` of a file.
    config:
      enabled: >-
        {{ ((var('sessionmart_fleet', '') or env_var('SESSIONMART_FLEET', '')) != '' and target.type != 'spark')
        | as_bool }}
      meta:
        folder: "{{ var('sessionmart_fleet', '') or env_var('SESSIONMART_FLEET', '') }}"

  - name: int_fleet__team_spans
    description: One row per exported owner and run of days in one team, with no gap and no overlap.
    config: *with_a_fleet_folder
    data_tests:
      - keys: {arguments: {unique: [exported_owner, first_day]}}

  - name: fleet_events
    description: One row per billed call in the fleet, however many warehouses exported it.
    config: *with_a_fleet_folder
    data_tests:
      - keys: {arguments: {unique: [event_id]}}
    columns:
      - {name: event_id, description: The id that the call has in billing_events on any machine.}
      - {name: session_id, description: MD5 of the root session's id.}
      - {name: occurred_at, description: "Time of the call, in UTC."}
      - &usage_date {name: usage_date, description: Day in the fleet's time zone.}
      - &owner {name: owner, description: The person who exported the calls.}
      - &team {name: team, description: "The person's team on the day of use, or `unassigned`."}
      - &project {name: project, description: Name of the project's folder.}
      - {name: git_branch, description: Branch checked out at the time.}
      - {name: agent, description: "`claude_code` or `openclaw`."}
      - {name: call_type, description: "Kind of call, as in billing_events."}
      - &model {name: model, description: "Model id without date or provider; `web_search` for search fees."}
      - {name: skill, description: Skill that the call is attributed to.}
      - {name: trigger_source, description: What opened the stretch that made the call.}
      - &input_tokens {name: input_tokens, description: Prompt tokens outside the cache.}
      - &output_tokens {name: output_tokens, description: "Generated tokens, thinking included."}
      - &cache_read_tokens {name: cache_read_tokens, description: Prompt tokens read from the cache.}
      - &cache_write_tokens {name: cache_write_tokens, description: Prompt tokens written to the cache.}
      - &cost_usd {name: cost_usd, description: US dollars as priced by the exporter. Null if nothing has a price.}
      - {name: is_unfinished, description: No warehouse saw the final output count.}

  - name: fleet_daily_costs
    description: One row per day, owner, project and model, with the owner's team that day.
    config: *with_a_fleet_folder
    columns:
      - *usage_date
      - *owner
      - *team
      - *project
      - *model
      - &calls {name: calls, description: Billed calls.}
      - &unpriced_calls {name: unpriced_calls, description: "Calls without a price, missing from the cost."}
      - *input_tokens
      - *output_tokens
      - *cache_read_tokens
      - *cache_write_tokens
      - *cost_usd

  - name: fleet_chargeback
    description: One row per month, team and owner. Someone who moved during a month has a row in each team.
    config: *with_a_fleet_folder
    columns:
      - &month {name: month, description: First day of the month in the fleet's time zone.}
      - *team
      - *owner
      - {name: active_days, description: Days with a billed call.}
      - *calls
      - *unpriced_calls
      - *cost_usd

  - name: fleet_budgets
    description: One row per month and team that has a budget, spending or both.
    config: *with_a_fleet_folder
    columns:
      - *month
      - *team
      - {name: budget_usd, description: From budgets.csv. Null if it gives none.}
      - *cost_usd
      - {name: remaining_usd, description: Budget less cost; negative when overspent.}
      - {name: is_over_budget, description: The cost exceeds the budget. Null without a budget.}

  - name: fleet_team_activity
    description: One row per month and team.
    config: *with_a_fleet_folder
    columns:
      - *month
      - *team
      - {name: active_people, description: People with a billed call while in the team.}
      - {name: sessions, description: Root sessions started.}
      - {name: turns, description: Human prompts that got a reply.}
      - *cost_usd

  - name: fleet_tool_health
    description: One row per month, team and tool.
    config: *with_a_fleet_folder
    columns:
      - *month
      - *team
      - {name: tool_name, description: The tool as the model called it.}
      - {name: people, description: People whose sessions called it.}
      - {name: calls, description: Calls of the tool.}
      - {name: answered_calls, description: Calls that got a result.}
      - {name: failed_calls, description: Calls whose result was an error.}
      - {name: failure_rate, description: "Failed calls over answered calls, from 0 to 1."}
      - {name: total_duration_ms, description: "Time from call to result, summed."}
      - {name: total_result_chars, description: "Length of the results, summed."}
