with parsed as (
    select
        entry_id,
        json_transform(invoked_skills, '[{"name": "varchar", "path": "json", "content": "json"}]') as skills
    from {{ ref('attachment_entries') }}
    where attachment_type = 'invoked_skills'
),

numbered as (
    select
        entry_id,
        cast(generate_subscripts(skills, 1) - 1 as integer) as "position",
        unnest(skills) as skill
    from parsed
)

select
    entry_id,
    "position",
    skill.name as skill_name,
    json_object('path', skill.path, 'content', skill.content) as invocation_metadata
from numbered
