"""Keeping the warehouse current: through dbt, or by running again the statements that dbt compiled."""
