select
    (select time_zone from sessionmart_internal.int_settings) as time_zone,
    (select strftime(local_time(checked_at), '%Y-%m-%d %H:%M') from sessionmart_archive.info) as loaded_at,
    (
        select count(*) from project_scopes
        where scope = '(other projects)'
    ) as grouped_projects
