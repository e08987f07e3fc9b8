"""The site's database: its tables, migrations and backups."""
