"""Settings, and opening the warehouse: the layer below both the loader and the command."""
