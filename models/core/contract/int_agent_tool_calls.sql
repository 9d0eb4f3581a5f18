{{ config(materialized='tracked_view', pre_hook="{{ sessionmart.check_contract('tool_calls') }}") }}

{{ union_agents('tool_calls') }}
