"""Who is asking: guests, members, their tokens, and the owner."""
