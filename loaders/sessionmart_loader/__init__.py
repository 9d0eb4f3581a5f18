"""Finds transcripts and lands their lines in the archive."""
