"""Rating systems, rating lists over a history of events, and the people on those lists."""
