"""One module per command: its docstring is its help, beside `add_arguments` and `run`."""
