"""The files of tsh, AuPair and the ratings bodies, and spreadsheets of players and results."""
