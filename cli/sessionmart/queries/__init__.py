"""Rows for the terminal, the viewer and the MCP server alike."""
