"""The JSON API, which does all that the pages do."""
