"""Brings an archive of format 1 to format 2."""
