"""The sample shows every table, and every table explains itself."""

PUBLIC_TABLES = "select table_name from information_schema.tables where table_schema = 'main'"


def test_no_table_is_empty(sample):
    names = [name for (name,) in sample.query(PUBLIC_TABLES)]
    assert "entries" in names
    assert [name for name in names if sample.value(f"select count(*) from {name}") == 0] == []


def test_every_public_table_and_column_has_a_comment(sample):
    assert sample.query(f"{PUBLIC_TABLES} and coalesce(table_comment, '') = ''") == []
    columns = sample.query("""
        select table_name, column_name, column_comment
        from information_schema.columns where table_schema = 'main'
    """)
    assert columns
    assert [(table, column) for table, column, comment in columns if not comment] == []


def test_repeated_usage_columns_warn_against_summing(sample):
    comments = sample.query("""
        select comment from duckdb_columns()
        where table_name = 'assistant_entries' and regexp_matches(column_name, '^cost_|_tokens$|_5m$|_1h$')
    """)
    assert len(comments) == 10
    assert all("DO NOT SUM" in comment and "assistant_entries_deduped" in comment for (comment,) in comments)


def test_schema_drift_counts_the_unknown_types(sample):
    assert sample.query("select kind, type_name, occurrences from schema_drift order by all") == [
        ("assistant_block", "advisor_tool_result", 1),
        ("assistant_block", "server_tool_use", 1),
        ("line", "tools-used", 1),
    ]


def test_call_idx_leads_to_the_calls_block_for_every_agent(sample):
    found = sample.query("""
        select calls.agent, bool_and(((content_blocks -> call_idx) ->> 'id') is not distinct from tool_use_id)
        from ctx_tool_calls as calls inner join ctx_session_entries using (session_id, seq) group by all
    """)
    assert len(found) == 7
    assert [agent for agent, is_right in found if not is_right] == []
