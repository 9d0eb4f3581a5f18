"""Reads the CSV files that users keep, as a spreadsheet saves them.

It imports only the standard library, because Spark's executors run a copy of this folder.
"""
