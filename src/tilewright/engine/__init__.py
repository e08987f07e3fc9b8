"""Finding and valuing moves."""
