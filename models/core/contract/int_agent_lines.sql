{{ config(materialized='tracked_view', pre_hook="{{ sessionmart.check_contract('lines') }}") }}

{{ union_agents('lines') }}
