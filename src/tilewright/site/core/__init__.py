"""The database, web server and services that all features share. It imports no feature."""
