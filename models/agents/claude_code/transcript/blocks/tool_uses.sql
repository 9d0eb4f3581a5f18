with calls as (
    select
        entry_id,
        "position",
        tool_use_id,
        tool_name,
        tool_input,
        caller_type,
        json_transform(tool_input, '{
            "file_path": "varchar",
            "notebook_path": "varchar",
            "path": "varchar",
            "command": "varchar"
        }') as args
    from {{ ref('assistant_content_blocks') }}
    where block_type = 'tool_use'
)

select
    entry_id,
    "position",
    tool_use_id,
    tool_name as name,
    tool_input as input,
    caller_type,
    args.file_path as input_file_path,
    args.notebook_path as input_notebook_path,
    args.path as input_path,
    args.command as input_command,
    coalesce(args.file_path, args.notebook_path, args.path) as effective_path,
    regexp_extract(effective_path, '\.([^.]*)$', 1) as file_ext
from calls
