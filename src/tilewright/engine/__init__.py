"""Finds and values moves.

`Engine` checks a position and wraps it in a `SearchContext`. Each search (`simulation`,
`pre_endgame`, `endgame`) takes that context and a `SearchPool` of threads, and `lookahead` chooses
among them. `leaves` and `win_model` hold the values learned for a word list by self-play.
"""
