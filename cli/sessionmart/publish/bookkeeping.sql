create table ctx_store (format_version integer not null);

-- One row per root session: who published it, and as of when. See changes.py.
create table ctx_published_sessions (
    root_session_id text not null primary key,
    publisher text not null,
    version text,
    digest text
);

create index ctx_published_sessions_publisher_idx on ctx_published_sessions (publisher);
