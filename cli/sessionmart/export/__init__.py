"""Writes a warehouse's text-free facts as Parquet. Each table's .sql file here is its allow-list."""
