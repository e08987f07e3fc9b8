"""Finds and values moves.

`Engine` checks a position and wraps it in a `SearchContext`. Each search (`simulation`,
`pre_endgame`, `endgame`) takes that context and a `SearchPool` of threads, and `lookahead` chooses
among them. `leaves`, `win_model` and `network` hold what is learned by self-play.
"""
