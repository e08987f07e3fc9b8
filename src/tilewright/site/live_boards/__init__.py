"""Games of an event that are entered move by move, for viewers and for a stream."""
