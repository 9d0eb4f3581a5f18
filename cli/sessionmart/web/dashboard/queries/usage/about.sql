select
    (select time_zone from sessionmart_internal.int_settings) as time_zone,
    strftime(local_time(loaded_at()), '%Y-%m-%d %H:%M') as loaded_at,
    (
        select count(*) from project_scopes
        where scope = '(other projects)'
    ) as grouped_projects
