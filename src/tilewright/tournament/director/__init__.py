"""What a director can do. Each function answers with an action, or refuses, and changes nothing."""
