"""A conversation as a person reads it, whichever agent wrote it and wherever it is shown."""
