{{ config(materialized='tracked_view', pre_hook="{{ sessionmart.check_contract('facts') }}") }}

{{ union_agents('facts') }}
-- Such as a subagent's metadata, until its transcript has a line.
where root_session_id is not null
