{{ config(materialized='ephemeral') }}

select * from (
    values
        (
            'cache_lifetime', 'Keep the cache for an hour', 'Caches that expired in a pause of under an hour',
            false,
            'Those caches would have been read. Net of the higher rate on every other five-minute write.',
            'Set `cacheRetention: "long"` in the model''s params (in pi, PI_CACHE_RETENTION=long).',
            map(['claude_code'], ['Set ENABLE_PROMPT_CACHING_1H=1.'])
        ),
        (
            'cold_resume', 'Compact before a long break', 'Contexts paid for again after an hour away', true,
            'A context of 40,000 tokens would have done as well. The cost of compacting is not deducted.',
            'Compact while the cache is warm, before you leave. For a new task, start a new session.',
            null
        ),
        (
            'long_context', 'Compact long contexts', 'Calls with a context of over 150,000 tokens', true,
            'Compacting at 150,000 tokens leaves 40,000, and nothing more is read '
            || 'again. Net of each compaction.',
            'Compact, or start a new session, when a piece of work ends and the '
            || 'context nears 150,000 tokens.',
            map(['claude_code', 'codex'], [
                'Set CLAUDE_CODE_AUTO_COMPACT_WINDOW=180000, which compacts near 150,000 tokens.',
                'Set model_auto_compact_token_limit = 150000 in config.toml.'
            ])
        ),
        (
            'oversized_result', 'Keep tool results small', 'Tool results of over 5,000 tokens', true,
            'The first 5,000 tokens of each would have been enough.',
            'Tell the agent, in its instructions file, to read large files by range '
            || 'and to filter long output.',
            null
        ),
        (
            'repeated_read', 'Read a file once', 'Reads of a text that the context already held', true,
            'The agent would have used the earlier copy.',
            'Tell the agent, in its instructions file, not to read a file again unless it has changed.',
            null
        ),
        (
            'startup_context',
            'Trim the start-up context',
            'Sessions that began with over 25,000 tokens',
            true,
            'The system prompt, tools and instructions fit in 25,000 tokens. The '
            || 'first prompt is not counted.',
            'Turn off the MCP servers and skills that you do not use, and shorten the instructions file.',
            map(['claude_code'], ['Run /context in a new session, and turn off what you do not use.'])
        ),
        (
            'subagent_model', 'Run subagents on Sonnet', 'Subagent calls on a model above Sonnet', true,
            'The newest Sonnet would have done the same work in the same tokens, at its latest rates.',
            'Set CLAUDE_CODE_SUBAGENT_MODEL=sonnet, or `model: sonnet` in the subagent''s file.',
            null
        ),
        (
            'fast_mode', 'Turn off fast mode', 'Calls in fast mode', false,
            'The same calls at standard speed.',
            'Use the standard service tier unless you are waiting for the answer.',
            map(['claude_code'], ['Turn /fast off unless you are waiting for the answer.'])
        )
) as advice (advice, title, counted, is_upper_bound, assumption, action, agent_actions) -- noqa: AL05
