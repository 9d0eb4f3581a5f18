"""Copies of the ctx tables in SQLite and Postgres, and the search that runs on one of them."""
