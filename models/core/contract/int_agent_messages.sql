{{ config(materialized='tracked_view', pre_hook="{{ sessionmart.check_contract('messages') }}") }}

{{ union_agents('messages') }}
