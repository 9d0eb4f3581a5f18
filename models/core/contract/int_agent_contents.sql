{{ config(materialized='tracked_view', pre_hook="{{ sessionmart.check_contract('contents') }}") }}

{{ union_agents('contents') }}
