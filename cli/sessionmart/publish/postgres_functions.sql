-- sqlfluff:dialect:postgres
-- A tsvector holds 1 MB at most, and making one takes many times the text's size in memory.
-- Text that is too long for either is indexed by as much of its start as fits.
create or replace function ctx_to_tsvector(content text) returns tsvector
language plpgsql immutable strict as $$
begin
    content := left(content, 4000000);
    loop
        begin
            return to_tsvector('english', content);
        exception when program_limit_exceeded then
            content := left(content, length(content) / 2);
        end;
    end loop;
end
$$;

-- What jsonb refuses (NaN, a huge exponent, very deep nesting, over 256 MB) is kept as one JSON string.
create or replace function ctx_to_jsonb(content text) returns jsonb
language plpgsql immutable strict as $$
begin
    return cast(content as jsonb);
exception when data_exception or program_limit_exceeded then
    return to_jsonb(left(content, 64000000));
end
$$;
