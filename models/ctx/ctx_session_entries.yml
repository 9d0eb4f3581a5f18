models:
  - name: int_merged_contents
    description: One row per response that was written on several lines, with its distinct blocks in order.

  - name: int_entries
    description: >
      What ctx_session_entries stores: one row per message, with markers in place of long values and without its bill.
      `text_chars` and `content_chars` are the lengths of the whole text and blocks. The search index knows a text by
      its `search_key`.
    data_tests:
      - keys:
          arguments:
            unique: [session_id, seq]
            references:
              - {columns: [root_session_id], to: "ref('int_sessions')", to_columns: [root_session_id]}

  - name: int_images
    description: One row per image in a line's content. Ask for one entry_id at a time.

  - name: ctx_session_entries
    description: >
      One row per message of any agent, once: the lines of a streamed response are merged, and copied history
      stays with its original session. Token and cost columns are safe to sum.
    data_tests:
      - keys: {arguments: {unique: [session_id, seq]}, config: {tags: whole_build}}
    columns:
      - {name: session_id, description: "The session. A subagent's is `<parent>:subagent:<agent id>`."}
      - {name: seq, description: "Place in the session, from 1, in file order."}
      - {name: entry_type, description: "{{ doc('sm_entry_type') }}"}
      - {name: role, description: "`user`, `assistant` or `toolResult`. A `user` `message` is a prompt."}
      - {name: created_at, description: "Time of the message's earliest line, in UTC."}
      - name: content_text
        description: The text of the message or tool result, without thinking, tool arguments or framing.
      - name: content_blocks
        description: >
          The content as a JSON array of blocks. The base64 of images and thinking signatures is null here;
          the content block tables and the archive have it.
      - name: input_tokens
        description: >
          Input tokens outside the cache. Null without a model call; 0 when the usage is of an unknown form.
      - {name: output_tokens, description: "Output tokens, thinking included. Null without a model call."}
      - {name: cache_read_tokens, description: Tokens read from the cache. Null without a model call.}
      - {name: cache_write_tokens, description: Tokens written to the cache. Null without a model call.}
      - {name: model, description: Model id as written. Null without a model call; empty if the call names none.}
      - {name: provider, description: Who serves the model. Null without a model call.}
      - {name: trigger_source, description: "{{ doc('sm_trigger_source') }}"}
      - {name: is_automated, description: Whether trigger_source is other than `user`; null when that is null.}
      - {name: sender_display, description: "Name of the sender, where a chat channel gives one."}
      - {name: sender_id_raw, description: The chat channel's id of the sender.}
      - {name: agent, description: "{{ doc('sm_agent') }}"}
      - {name: parent_session_id, description: "For a subagent, the session that started it."}
      - {name: root_session_id, description: "The parent of a subagent, else session_id."}
      - {name: turn_idx, description: The turn that the message is in. Null for automated messages.}
      - {name: entry_id, description: The archive line that counts for the message.}
      - {name: cost_usd, description: Cost of the message's billing events; null if it has none or no price.}
