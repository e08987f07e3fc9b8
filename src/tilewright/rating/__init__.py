"""Rating systems, one to a module."""
