"""What it takes for several server processes to be one site, on PostgreSQL."""
