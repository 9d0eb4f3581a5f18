models:
  - name: rate_limits
    description: >
      One row per window of a plan's rate limit, as the agent's server reported it. Only Codex logs these. They
      describe the whole account, so they include work on other machines.
    data_tests:
      - keys: {arguments: {unique: [agent, limit_id, window_minutes, resets_at]}}
    columns:
      - {name: agent, description: "{{ doc('sm_agent') }}"}
      - {name: limit_id, description: "The limit's name: `codex`, or that of a model with a limit of its own."}
      - {name: window_minutes, description: "Length of the window: 300 for five hours, 10080 for a week."}
      - {name: window_started_at, description: "Its start, in UTC."}
      - {name: resets_at, description: "Its end, in UTC."}
      - {name: plan_type, description: The account's plan at the last reading.}
      - {name: used_percent, description: "How much of the limit was used at the last reading, from 0 to 100."}
      - {name: peak_used_percent, description: The highest reading.}
      - {name: first_observed_at, description: "Time of the first reading, in UTC."}
      - {name: last_observed_at, description: "Time of the last reading, in UTC."}
      - {name: local_date, description: Day of the last reading in the warehouse's time zone.}
      - {name: readings, description: How many readings there were.}
