"""The processes that run the engine, so that a search cannot delay the web server's clocks."""
