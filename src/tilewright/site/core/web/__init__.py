"""The site in a browser: pages, the JSON API and sockets, over the services."""
