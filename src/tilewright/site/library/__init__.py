"""Each user's library of games: uploads, score sheets, search, downloads and statistics."""
