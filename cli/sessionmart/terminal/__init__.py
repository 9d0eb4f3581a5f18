"""Everything that is printed for a person or a pipe."""
