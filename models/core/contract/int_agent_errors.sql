{{ config(materialized='tracked_view', pre_hook="{{ sessionmart.check_contract('errors') }}") }}

{{ union_agents('errors') }}
