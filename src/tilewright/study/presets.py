"""Common searches that the quiz dialog offers by name, as a map from query to title."""

PRESET_SEARCHES = {
    "length:2": "Two-letter words",
    "length:3": "Three-letter words",
    "pattern:*[JQXZ]* length:2-4": "Short words with J, Q, X or Z",
    "includes:Q not includes:U length:2-8": "Words with Q and no U",
    "length:7 probability:1-100": "100 likely seven-letter words",
    "length:8 probability:1-100": "100 likely eight-letter words",
}
