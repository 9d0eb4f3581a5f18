{#
    A table's unique key and hard references in one test, because dbt's cost per node outweighs the queries.
    Key columns must not be null. A reference with a null column refers to nothing, and passes.
#}
{% test keys(model, unique, references=[]) %}

select
    'key is null or repeated' as problem,
    concat_ws(', ', {{ unique | join(', ') }}) as key_value
from {{ model }}
group by {{ unique | join(', ') }}
having count(*) > 1 or {{ unique | join(' is null or ') }} is null

{% for reference in references %}
    union all
    select
        'no matching ({{ reference.to_columns | join(", ") }})' as problem,
        concat_ws(', ', child.{{ reference.columns | join(', child.') }}) as key_value
    from {{ model }} as child
    anti join {{ reference.to }} as parent
        on {% for column in reference.columns -%}
            {{ 'and' if not loop.first }} child.{{ column }} = parent.{{ reference.to_columns[loop.index0] }}
        {% endfor %}
    where child.{{ reference.columns | join(' is not null and child.') }} is not null
{% endfor %}

{% endtest %}
