{{ config(materialized='tracked_view', pre_hook="{{ sessionmart.check_contract('facts') }}") }}

{{ union_agents('facts') }}
