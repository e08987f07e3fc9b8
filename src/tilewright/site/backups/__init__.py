"""Backups of the whole site, and restoring or repairing it."""
