"""Word lists: reading them, keeping them, and the tables built from them."""
