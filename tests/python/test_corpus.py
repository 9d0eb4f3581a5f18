"""Totals of the public corpus, which were worked out without this project.

They count `msg_mock_001` twice, with 12 input and 3 output tokens: a server gave that id to two sessions.
"""

import pytest

TOKENS = (320_042, 1_358_482, 10_660_798, 287_402_530)


def test_lines(corpus):
    assert corpus.value("select count(*) from entries") == 20_530
    assert corpus.query("select count(*), sum(output_tokens) from assistant_entries") == [(6_289, 3_125_679)]


def test_responses(corpus):
    [(responses, cost, *tokens)] = corpus.query(
        """
        select count(*), sum(cost_usd), sum(input_tokens), sum(output_tokens),
            sum(cache_creation_input_tokens), sum(cache_read_input_tokens)
        from assistant_entries_deduped where model <> '<synthetic>'
        """
    )
    assert (responses, tuple(tokens)) == (3_232, TOKENS)
    assert cost == pytest.approx(276.3547, abs=5e-5)
    assert corpus.value("select count(*) from assistant_entry_copies where model <> '<synthetic>'") == 10


def test_ctx(corpus):
    assert corpus.query(
        """
        select sum(input_tokens), sum(output_tokens), sum(cache_write_tokens), sum(cache_read_tokens)
        from ctx_session_entries
        """
    ) == [TOKENS]
    assert corpus.value("select count(*) from ctx_tool_calls") == 3_506
    assert corpus.query("select count(*), round(sum(cost_usd), 2)::double from ctx_turns") == [(305, 256.66)]


def test_bill(corpus):
    bill = "select count(*), sum(output_tokens), round(sum(cost_usd), 4)::double from billing_events"
    assert corpus.query(bill) == [(3_237, 1_358_489, 276.3928)]
