"""Play by e-mail: addresses, the outbox, and replies."""
