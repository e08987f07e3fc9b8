"""The site's database, which is SQLite or PostgreSQL, with its migrations and locks."""
