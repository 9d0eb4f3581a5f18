"""Full-text search: the index beside the warehouse, and queries on it."""
