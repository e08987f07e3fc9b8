"""Lets several server processes act as one site, on PostgreSQL."""
