select
    list_sort(list_distinct(list(project))) as projects,
    list_sort(list_distinct(list(agent))) as agents
from ctx_sessions
