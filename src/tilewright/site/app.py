"""The site's features. `core/feature.py` explains what a feature's folder may hold.

Routes are loaded in this order as requests need them, so the first pages' features come first.
"""

FEATURES = (
    "home",
    "computer",
    "accounts",
    "play",
    "analysis",
    "annotations",
    "library",
    "workshop",
    "admin",
    "welcome",
    "backups",
    "mail",
    "reference",
    "duplicate",
    "study",
    "words",
    "judge",
    "clubs",
    "tournaments",
    "ratings",
    "live_boards",
    "hall",
    "publishing",
    "telnet",
)
