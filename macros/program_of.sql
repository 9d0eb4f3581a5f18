{# What a command line runs, to group by: `cd api && CI=1 go test ./...` runs `go test`. #}
{% macro program_of(command) -%}
    nullif(
        regexp_extract(
            {{ command }},
            -- Comments, captions, changes of folder, variables and wrappers come first, and are passed over.
            '^(?:[\s(]|#.*\n|(?:cd|echo|export|set|source) [^;&\n]*(?:;|&&|\n)'
            || '|\w+=(?:"[^"]*"|\$\([^)]*\)|[^\s$]*)(?:\s+&&|;)?\s'
            || '|(?:sudo|time|env|timeout \w+) |(?:\S*/)?(?:ba|z)?sh -l?c [''"]?)*(?:\S*/)?'
            || '((?:git|gh|go|cargo|npm|npx|pnpm|yarn|bun|uv|mix|make|mise|docker|kubectl|dotnet) [a-z][\w:-]*'
            || '|[\w.+-]+)',
            1
        ),
        ''
    )
{%- endmacro %}
