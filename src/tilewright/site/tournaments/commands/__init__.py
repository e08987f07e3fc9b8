"""What the desk can ask for. Each command is the form of a request, and one call to a director."""
