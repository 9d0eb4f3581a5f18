exposures:
  - name: sessionmart_dashboard
    label: Dashboard
    type: dashboard
    maturity: high
    owner: {name: sessionmart}
    description: >
      The HTML file that `sessionmart dashboard` writes: spend, projects, the costliest sessions and prompts,
      tools, the cache, activity by hour and the reconciliation. Its queries are in
      `cli/sessionmart/web/dashboard/queries/usage/`.
    depends_on:
      - ref('cache_breaks')
      - ref('context_costs')
      - ref('daily_cost_reconciliation')
      - ref('daily_costs')
      - ref('hourly_activity')
      - ref('savings')
      - ref('session_costs')
      - ref('session_daily_costs')
      - ref('tool_usage')
      - ref('turn_costs')

  - name: sessionmart_viewer
    label: Viewer
    type: application
    maturity: high
    owner: {name: sessionmart}
    description: >
      The conversations that `sessionmart ui` and `sessionmart show` draw, with the cost of each turn, call and tool
      result. Their queries are in `cli/sessionmart/queries/sql/`.
    depends_on:
      - ref('billing_events')
      - ref('cache_breaks')
      - ref('context_costs')
      - ref('ctx_session_entries')
      - ref('ctx_sessions')
      - ref('ctx_tool_calls')
      - ref('int_images')
      - ref('savings')
      - ref('session_costs')
      - ref('turn_costs')

  - name: sessionmart_fleet_dashboard
    label: Fleet dashboard
    type: dashboard
    maturity: high
    owner: {name: sessionmart}
    description: >
      The fleet section of the same file: cost by team, person, model and project, budgets and tool health.
      Its queries are in `cli/sessionmart/web/dashboard/queries/fleet/`.
    config:
      enabled: "{{ ((var('sessionmart_fleet', '') or env_var('SESSIONMART_FLEET', '')) != '') | as_bool }}"
    depends_on:
      - ref('fleet_budgets')
      - ref('fleet_chargeback')
      - ref('fleet_daily_costs')
      - ref('fleet_tool_health')
