models:
  - name: user_entries
    description: >-
      One row per user line. Most are tool results or text made by the client; ctx_turns has the prompts that
      people wrote.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: user}}
    columns:
      - name: entry_id
        description: The line that the row comes from. References entries.entry_id.
      - name: message_role
        description: The message's role, normally user.
      - name: message_content_text
        description: >-
          The content, when it is a single string. Null when it is a list of blocks, which are in
          user_content_blocks.
      - name: message_has_blocks
        description: Whether the content is a list of blocks, even an empty one.
      - name: tool_use_result
        description: >-
          The client's structured record of a tool's result. Its shape depends on the tool, and subagents
          often omit it.
      - name: source_tool_assistant_uuid
        description: On a tool result, the uuid of the assistant line that made the call.
      - name: source_tool_use_id
        description: The tool call that injected this text, as when a skill is loaded.
      - name: permission_mode
        description: Permission mode in force, such as default, plan or acceptEdits.
      - name: origin
        description: Who or what sent the message, as an object with a kind.
      - name: is_compact_summary
        description: True for the summary that stands in for the history after a compaction.
      - name: is_visible_in_transcript_only
        description: True when the client shows the line only in its transcript view.
      - name: image_paste_ids
        description: Numbers of the images pasted into the prompt, as an array.
      - name: plan_content
        description: Text of the approved plan that the line asks the model to carry out.
      - name: prompt_source
        description: How the prompt came about, such as typed, queued, sdk or system.
      - name: classifier_meta_lines
        description: Notes for the permission classifier, as lines of JSON in one string.
      - name: interrupted_message_id
        description: On an interruption, the message_id of the response that was stopped.
      - name: tool_denial_kind
        description: Why a tool call was refused, such as user-rejected or permission-rule.
      - name: queue_priority
        description: Priority with which the message was queued, such as later.
      - name: turn_companion
        description: True when the client marks the line as accompanying another message of the turn.
      - name: mcp_meta
        description: Metadata and structured content that an MCP server returned with its result.
      - name: user_feedback
        description: What the user said when answering a permission request.
