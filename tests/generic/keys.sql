{#
    A table's unique key and hard references in one test, because dbt's cost per node outweighs the queries.
    Key columns must not be null, unless listed in `nullable`. A reference with a null column refers to nothing.
    A refresh checks only the rows that it wrote, going by the tested model's own `meta.refresh`. For a view, give its
    `session_column` here.
#}
{% test keys(model, unique, references=[], nullable=[], session_column=none) %}
{%- set scope = sessionmart.tested_scope(session_column) %}

select
    'key is null or repeated' as problem,
    concat_ws(', ', {{ unique | join(', ') }}) as key_value
from {{ model }}
where {{ scope }}
group by {{ unique | join(', ') }}
having count(*) > 1 {%- for column in unique if column not in nullable %} or {{ column }} is null{% endfor %}

{% for reference in references %}
    union all
    select
        'no matching ({{ reference.to_columns | join(", ") }})' as problem,
        concat_ws(', ', child.{{ reference.columns | join(', child.') }}) as key_value
    from (select * from {{ model }} where {{ scope }}) as child
    anti join {{ reference.to }} as parent
        on {% for column in reference.columns -%}
            {{ 'and' if not loop.first }} child.{{ column }} = parent.{{ reference.to_columns[loop.index0] }}
        {% endfor %}
    where child.{{ reference.columns | join(' is not null and child.') }} is not null
{% endfor %}

{% endtest %}
