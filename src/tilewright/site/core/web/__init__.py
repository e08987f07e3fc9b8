"""The web server, and the helpers that the features' routes share."""
