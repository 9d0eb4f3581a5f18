-- The linter does not know `using compression`.
-- noqa: disable=PRS
create schema if not exists sessionmart_archive;

create table if not exists sessionmart_archive.records (
    entry_id bigint not null,
    batch_id integer not null,
    file_path varchar not null,
    file_format varchar not null,
    line_no integer not null,
    line_type varchar,
    payload json using compression zstd,
    original blob,
    reject_reason varchar,
    has_long_values boolean not null,
    digest uuid
);

create table if not exists sessionmart_archive.long_values (
    value_id varchar not null,
    piece_no integer not null,
    piece varchar not null using compression zstd
);

create table if not exists sessionmart_archive.files (
    file_path varchar not null,
    file_format varchar,
    mtime timestamp,
    ingested_at timestamp not null,
    skip_reason varchar,
    signature varchar,
    bytes_read bigint not null,
    lines_read integer not null,
    checksum bigint,
    tail_checksum bigint
);

create table if not exists sessionmart_archive.batches (
    batch_id integer not null,
    landed_at timestamp not null,
    first_entry_id bigint not null,
    last_entry_id bigint not null,
    line_count bigint not null,
    rejected_count bigint not null
);

create table if not exists sessionmart_archive.pruned_lines (digest uuid not null);

create table if not exists sessionmart_archive.pruned_sessions (
    session_id varchar not null,
    pruned_at timestamp not null
);

create table if not exists sessionmart_archive.info (
    format_version integer not null,
    generation varchar not null,
    last_entry_id bigint not null,
    checked_at timestamp
);
