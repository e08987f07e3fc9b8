"""What a director can do. Each function returns an `Action` or raises, and changes nothing."""
