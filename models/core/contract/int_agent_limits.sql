{{ config(materialized='tracked_view', pre_hook="{{ sessionmart.check_contract('limits') }}") }}

{{ union_agents('limits') }}
