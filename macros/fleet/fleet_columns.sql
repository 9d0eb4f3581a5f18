{# The columns that the fleet models read from an exported table. cli/sessionmart/export/ writes them. #}
{% macro fleet_columns(table) %}
    {% set common = {
        'format_version': 'int', 'owner': 'string', 'warehouse_id': 'string', 'exported_at': 'timestamp',
        'session_id': 'string',
    } %}
    {% set own = {
        'sessions': {'started_at': 'timestamp', 'reply_times': 'timestamp[]'},
        'turns': {'turn_id': 'string', 'started_at': 'timestamp', 'latency_ms': 'bigint'},
        'tool_calls': {
            'tool_call_id': 'string', 'called_at': 'timestamp', 'tool_name': 'string', 'is_error': 'boolean',
            'outcome': 'string', 'duration_ms': 'bigint', 'result_chars': 'bigint',
        },
        'billing_events': {
            'event_id': 'string', 'occurred_at': 'timestamp', 'agent': 'string', 'call_type': 'string',
            'model': 'string', 'price_key': 'string', 'project': 'string', 'git_branch': 'string',
            'skill': 'string', 'trigger_source': 'string',
            'input_tokens': 'bigint', 'output_tokens': 'bigint', 'cache_read_tokens': 'bigint',
            'cache_write_tokens': 'bigint', 'cost_usd': 'decimal(18, 12)', 'is_unfinished': 'boolean',
            'is_progress_only': 'boolean', 'call_count': 'bigint', 'is_aggregate': 'boolean',
            'lacks_input': 'boolean',
        },
    } %}
    {{ return(dict(common, **own[table])) }}
{% endmacro %}
