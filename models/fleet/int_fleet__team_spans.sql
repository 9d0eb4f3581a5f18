with exported_owners as (
    {%- for table in ['billing_events', 'sessions', 'turns', 'tool_calls'] %}
        select distinct
            owner,
            format_version
        from {{ fleet_files(table) }}
        {{ 'union' if not loop.last }}
    {%- endfor %}
),

-- Every model that reads exports waits for this one, so a newer format is refused before it is read.
owners as (
    select
        owner as exported_owner,
        lower(owner) as owner_key,
        case
            when max(format_version) <= 2 then min(owner) over (partition by lower(owner))
            else {{ fleet_refuse(
                "'the export of ' || owner || ' has format version ' || max(format_version) "
                "|| ', and this sessionmart reads up to version 2; upgrade it'"
            ) }}
        end as person
    from exported_owners
    group by owner
),

memberships as (
    select * from {{ ref('int_fleet__csv_rows') }}
    where file_name = 'teams.csv'
),

changes as (
    select
        owner_key,
        date '1900-01-01' as first_day
    from owners
    union
    select
        owner_key,
        valid_from as first_day
    from memberships
    union
    select
        owner_key,
        case
            when valid_to >= valid_from then valid_to + 1
            else {{ fleet_refuse("'teams.csv row ' || row_no || ': valid_to is before valid_from'") }}
        end as first_day
    from memberships
    where valid_to < date '9999-12-31'
),

-- Where memberships overlap, the one that began last holds: a move, or a loan to another team.
candidates as (
    select
        changes.owner_key,
        changes.first_day,
        memberships.row_no,
        coalesce(memberships.team, 'unassigned') as team,
        rank() over (
            partition by changes.owner_key, changes.first_day order by memberships.valid_from desc
        ) as recency
    from changes
    left join memberships
        on
            changes.owner_key = memberships.owner_key
            and changes.first_day between memberships.valid_from and memberships.valid_to
),

spans as (
    select
        owner_key,
        first_day,
        coalesce(
            lead(first_day) over (partition by owner_key order by first_day) - 1, date '9999-12-31'
        ) as last_day,
        case
            when min(team) = max(team) then min(team)
            else {{ fleet_refuse(
                "'teams.csv rows ' || min(row_no) || ' and ' || max(row_no) || ' put ' || owner_key "
                "|| ' in two teams from the same day; give one a later valid_from'"
            ) }}
        end as team
    from candidates
    where recency = 1
    group by owner_key, first_day
)

select
    owners.exported_owner,
    owners.person,
    spans.team,
    spans.first_day,
    spans.last_day
from owners
inner join spans on owners.owner_key = spans.owner_key
