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

  - name: int_fleet__replaced_events
    description: One row per event of a format 1 export that a newer export holds under another id, or has ruled out.
    config: *with_a_fleet_folder
    data_tests:
      - keys: {arguments: {unique: [old_event_id]}}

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
      - &agent {name: agent, description: "The client, such as `claude_code` or `codex`."}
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
      - {name: call_count, description: How many calls the row stands for.}
      - {name: is_aggregate, description: Whether the counts are a sum of calls that were not logged one by one.}
      - {name: lacks_input, description: "Whether only the output was logged, which makes the cost a lower bound."}

  - name: fleet_daily_costs
    description: One row per day, owner, project, model and agent, with the owner's team that day.
    config: *with_a_fleet_folder
    data_tests:
      - keys:
          name: keys_fleet_daily_costs
          arguments:
            unique: ["coalesce(usage_date, date '1900-01-01')", owner, project, model, agent]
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
      - *agent

  - name: fleet_chargeback
    description: One row per month, team and owner. Someone who moved during a month has a row in each team.
    config: *with_a_fleet_folder
    data_tests:
      - keys:
          name: keys_fleet_chargeback
          arguments:
            unique: ["coalesce(month, date '1900-01-01')", team, owner]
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
    data_tests:
      - keys:
          name: keys_fleet_budgets
          arguments:
            unique: ["coalesce(month, date '1900-01-01')", team]
    columns:
      - *month
      - *team
      - {name: budget_usd, description: From budgets.csv. Null if it gives none.}
      - *cost_usd
      - {name: remaining_usd, description: Budget less cost; negative when overspent.}
      - {name: is_over_budget, description: The cost exceeds the budget. Null without a budget.}

  - name: fleet_projections
    description: One row per team that has a budget or spending in the month of the build.
    config: *with_a_fleet_folder
    data_tests:
      - keys: {arguments: {unique: [team]}}
    columns:
      - *month
      - *team
      - {name: as_of, description: "Day of the build, in the fleet's time zone."}
      - {name: projected_usd, description: "The cost so far, over the days so far, times the days of the month."}
      - {name: is_projected_over, description: The projection exceeds the budget. Null without a budget.}

  - name: fleet_health
    description: One row per finding, subject and team, for what makes the fleet's figures incomplete.
    config: *with_a_fleet_folder
    data_tests:
      - keys: {arguments: {unique: [finding, subject, team]}}
    columns:
      - {name: finding, description: "`unpriced model`, `never exported` or `budget for unknown team`."}
      - {name: subject, description: "The model, the member of teams.csv, or the team of budgets.csv."}
      - {name: team, description: The team whose figures it affects.}
      - {name: occurrences, description: "Calls, rows of teams.csv, or months with a budget."}

  - name: fleet_team_activity
    description: One row per month and team.
    config: *with_a_fleet_folder
    data_tests:
      - keys:
          name: keys_fleet_team_activity
          arguments:
            unique: ["coalesce(month, date '1900-01-01')", team]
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
    data_tests:
      - keys:
          name: keys_fleet_tool_health
          arguments:
            unique: ["coalesce(month, date '1900-01-01')", team, tool_name]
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
      - {name: stopped_calls, description: Calls that a person declined or interrupted. They are not failures.}
