{{ config(materialized='tracked_view', pre_hook="{{ sessionmart.check_contract('calls') }}") }}

{{ union_agents('calls') }}
