models:
  - name: user_content_blocks
    description: One row per content block of a user line. A line whose content is a single string has none.
    data_tests:
      - keys:
          name: keys_user_content_blocks
          arguments: &block_keys
            unique: [entry_id, position]
            references: [{columns: [entry_id], to: "ref('entries')", to_columns: [entry_id]}]
    columns:
      - &entry_id
        name: entry_id
        description: The line that the row comes from. References entries.entry_id.
      - name: position
        description: Place of the block in the line's content, from 0.
      - name: block_type
        description: text, tool_result, image, document or any newer type as written.
      - name: text
        description: Text of a text block.
      - name: tool_use_id
        description: The call that a tool result answers. Joins to tool_uses.tool_use_id.
      - name: tool_result_content
        description: What the tool returned, as a JSON string or an array of blocks.
      - name: is_error
        description: True when the tool call failed. A success is false or null.
      - name: image_source
        description: An image's data or address.
      - name: document_source
        description: A document's data, text or address.
      - name: document_title
        description: A document's title.

  - name: assistant_content_blocks
    description: One row per content block of an assistant line. Copied history appears once per copy.
    data_tests:
      - keys:
          name: keys_assistant_content_blocks
          arguments: *block_keys
    columns:
      - *entry_id
      - name: position
        description: >-
          Place of the block in the line's content, from 0. Most lines hold one block, so order a response by
          entry_id first.
      - name: block_type
        description: text, thinking, redacted_thinking, tool_use or any newer type as written.
      - name: text
        description: Text of a text block.
      - name: thinking
        description: The model's reasoning. Newer clients mostly leave it empty.
      - name: signature
        description: The API's signature on a thinking block.
      - name: redacted_data
        description: Encrypted content of a redacted_thinking block.
      - name: tool_use_id
        description: Id of a tool call. Its result has the same id in user_content_blocks.
      - name: tool_name
        description: Name of the tool called.
      - name: tool_input
        description: Arguments of the tool call, as an object.
      - name: caller_type
        description: How the tool was called, such as direct.

  - name: assistant_usage_iterations
    description: >-
      One row per model call listed in an assistant line's usage. The list repeats on each line of a response,
      and calls of type message are mostly in the line's own counts too. For totals, use billing_events.
    data_tests:
      - keys:
          name: keys_assistant_usage_iterations
          arguments: *block_keys
    columns:
      - *entry_id
      - name: position
        description: Place of the call in the list, from 0.
      - name: iter_type
        description: Kind of call, such as message, advisor_message, fallback_message or compaction.
      - name: input_tokens
        description: "The call's prompt tokens outside the cache. DO NOT SUM: use billing_events."
      - name: output_tokens
        description: "Tokens that the call generated. DO NOT SUM: use billing_events."
      - name: cache_read_input_tokens
        description: "The call's prompt tokens read from the cache. DO NOT SUM: use billing_events."
      - name: cache_creation_input_tokens
        description: "The call's prompt tokens written to the cache. DO NOT SUM: use billing_events."
      - name: cache_creation_5m
        description: "The part of the cache writes kept for 5 minutes. DO NOT SUM: use billing_events."
      - name: cache_creation_1h
        description: "The part of the cache writes kept for 1 hour. DO NOT SUM: use billing_events."

  - name: system_hook_infos
    description: One row per hook listed in a system line's summary of stop hooks.
    data_tests:
      - keys:
          # Counting these rows puts long lines together, which on real history would take unbounded memory.
          config: &on_the_sample {enabled: "{{ (target.name == 'sample') | as_bool }}"}
          name: keys_system_hook_infos
          arguments: *block_keys
    columns:
      - *entry_id
      - name: position
        description: Place of the hook in the list, from 0.
      - name: command
        description: The command that the hook ran.
      - name: duration_ms
        description: Milliseconds that the hook took.
      - name: prompt_text
        description: The prompt of a hook that asks a model.

  - name: attachment_diagnostics_files
    description: One row per file in a diagnostics attachment.
    data_tests:
      - keys:
          config: *on_the_sample
          name: keys_attachment_diagnostics_files
          arguments: *block_keys
    columns:
      - *entry_id
      - name: position
        description: Place of the file in the attachment, from 0.
      - name: uri
        description: Address of the file.
      - name: diagnostics
        description: The file's problems, as an array of objects with a message, a severity and a range.

  - name: attachment_invoked_skills
    description: >-
      One row per skill in an invoked_skills attachment. Most uses of a skill leave no such attachment, so
      count them in billing_events.
    data_tests:
      - keys:
          config: *on_the_sample
          name: keys_attachment_invoked_skills
          arguments: *block_keys
    columns:
      - *entry_id
      - name: position
        description: Place of the skill in the attachment, from 0.
      - name: skill_name
        description: Name of the skill.
      - name: invocation_metadata
        description: The skill's path and content, as an object.

  - name: tool_uses
    description: >-
      One row per tool_use block, with common arguments as columns. Copied history appears once per copy;
      ctx_tool_calls has each call once.
    data_tests:
      - keys: {arguments: {unique: [entry_id, position]}}
    columns:
      - *entry_id
      - name: position
        description: Place of the block in the line's content, from 0.
      - name: tool_use_id
        description: Id of the call. Its result has the same id in user_content_blocks.
      - name: name
        description: Name of the tool.
      - name: input
        description: All arguments, as an object.
      - name: caller_type
        description: How the tool was called, such as direct.
      - name: input_file_path
        description: The file_path argument, as Read, Edit and Write take.
      - name: input_notebook_path
        description: The notebook_path argument.
      - name: input_path
        description: The path argument, which for Grep and Glob can be a folder.
      - name: input_command
        description: The command argument, as Bash takes.
      - name: effective_path
        description: The first of the three path arguments that is set.
      - name: file_ext
        description: >-
          All that follows the last dot in effective_path, even a dot in a folder's name. Empty when there is
          no dot.
