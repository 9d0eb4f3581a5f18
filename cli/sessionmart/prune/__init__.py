"""Removes whole sessions from the archive."""
