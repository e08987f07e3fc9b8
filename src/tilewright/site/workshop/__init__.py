"""The workshop, in which players design their own boards and tile sets."""
