"""Totals of the public corpus, which were worked out without this project."""

import pytest

TOKENS = (320_030, 1_358_479, 10_660_798, 287_402_530)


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
    assert (responses, tuple(tokens)) == (3_231, TOKENS)
    assert cost == pytest.approx(276.3546, abs=5e-5)
    assert corpus.value("select count(*) from assistant_entry_copies where model <> '<synthetic>'") == 11


def test_ctx(corpus):
    assert corpus.query(
        """
        select sum(input_tokens), sum(output_tokens), sum(cache_write_tokens), sum(cache_read_tokens)
        from ctx_session_entries
        """
    ) == [TOKENS]
    assert corpus.value("select count(*) from ctx_tool_calls") == 3_506
    assert corpus.query("select count(*), round(sum(cost_usd), 2)::double from ctx_turns") == [(304, 256.66)]


def test_bill(corpus):
    bill = "select count(*), sum(output_tokens), round(sum(cost_usd), 4)::double from billing_events"
    assert corpus.query(bill) == [(3_236, 1_358_486, 276.3927)]
