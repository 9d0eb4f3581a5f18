{{ config(materialized='tracked_view', pre_hook="{{ sessionmart.check_contract('tool_results') }}") }}

{{ union_agents('tool_results') }}
