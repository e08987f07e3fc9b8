"""The processes that run the engine, away from the one that keeps the clocks."""
