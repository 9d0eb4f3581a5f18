models:
  - name: transcripts
    config:
      meta: {refresh: all_rows}
