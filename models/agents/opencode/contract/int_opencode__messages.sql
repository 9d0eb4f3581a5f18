{{ config(materialized='tracked_view') }}

select * exclude (session_id, reply, tools, result) from {{ ref('int_opencode__entries') }}
