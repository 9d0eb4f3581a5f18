"""The dashboard: `queries/` read the marts, `scripts/` draw them, and `page` joins both in one file."""
