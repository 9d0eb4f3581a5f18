create or replace temp macro folder_name(path) as
coalesce(nullif(regexp_extract(path, '([^/\\]+)[/\\]*$', 1), ''), 'unknown');

-- A model on the user's own machine is often named by its file. An id such as vendor/model stays whole.
create or replace temp macro without_path(name) as
case
    when regexp_matches(name, '(?i)^[/~.]|\\|[\s:=/@][/~]|(/.*){3}|/.*\.(gguf|safetensors|bin)$')
        then folder_name(name)
    else name
end;
