"""Play by e-mail: members' addresses, sending their turns, and reading their replies."""
