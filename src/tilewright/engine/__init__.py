"""Finds and values moves.

`Engine` checks a position and makes a `SearchContext` of it. Each search (`simulation`,
`pre_endgame`, `endgame`) takes that context and a `SearchPool` of threads, and `lookahead` chooses
among them. What a word list has learned by self-play is in `leaves` and `win_model`.
"""
