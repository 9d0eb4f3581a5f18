"""Copies of the ctx tables in SQLite and Postgres."""
