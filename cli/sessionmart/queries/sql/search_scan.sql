-- The keys of the texts that hold every substring, and last those of long texts, which may.
with texts as (
    select
        search_key,
        has_long_values,
        created_at,
        case
            when has_long_values then null
            when role <> 'assistant' then content_text
            -- Looking through the JSON as it is takes a fraction of the time that reading it does.
            when holds_escaped_substrings(content_blocks)
                then sessionmart_internal.searched_text(role, content_text, content_blocks)
        end as searched_text
    from sessionmart_internal.int_entries
    where
        in_scope(session_id, root_session_id, role, created_at)
        and in_project(project)
        and in_agent(agent)
        and (
            getvariable('search_keys') is null
            or search_key in (select listed.search_key from listed_keys() as listed)
        )
),

matches as (
    select
        search_key,
        max(created_at) as created_at,
        max(
            len(regexp_extract_all(left(searched_text, 2000), getvariable('pattern')))
            / (300 + strlen(searched_text))
        ) as density
    from texts
    where search_key is not null and (has_long_values or holds_substrings(searched_text))
    group by search_key
)

select list(search_key order by density desc nulls last, created_at desc, search_key asc) as search_keys
from matches
