"""Word lists: reading, installing and editing them, and the tables that are built from them."""
