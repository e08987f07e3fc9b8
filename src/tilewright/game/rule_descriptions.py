"""Describes a rule set in plain words, for the terminal and the site."""

from tilewright.game.rules import Rules
from tilewright.wording import pluralize

CHALLENGE_DESCRIPTIONS = {
    "void": "none: a play with a word not in the list is refused",
    "single": "single: a failed challenge costs nothing",
    "double": "double: a failed challenge costs the turn",
    "5-a-word": "5 points a word challenged, if all are good",
    "5-once": "5 points once, if all the words are good",
    "10-once": "10 points once, if all the words are good",
    "first-free": "each player's first failed challenge is free; later ones cost the turn",
    "triple": "triple: whoever is wrong loses the game",
}
_EXCHANGES = {
    "counts": "exchanges count",
    "ignored": "exchanges do not count",
    "resets": "an exchange starts the count again",
}


def describe_challenge_rule(rules: Rules) -> str:
    challenge = CHALLENGE_DESCRIPTIONS[rules.challenge]
    if rules.challenge[0].isdigit():
        added = rules.challenge_points == "added"
        challenge += ", added to the player" if added else ", taken from the challenger"
    return challenge


def describe_rules(rules: Rules) -> list[tuple[str, str]]:
    doubles, stands = rules.going_out == "double", rules.ties == "stand"
    going_out = "adds twice the other rack" if doubles else "adds and deducts the other racks"
    return [
        ("Challenge", describe_challenge_rule(rules)),
        ("Usual word list", rules.word_list or "any"),
        ("Going out", going_out),
        ("Scoreless turns", f"{rules.scoreless_turns} end it; {_EXCHANGES[rules.exchange_in_run]}"),
        ("Exchange", f"needs {rules.exchange_minimum} in the bag"),
        ("Bingo", f"{rules.bingo_bonus} points"),
        ("Ties", "stand" if stands else "go to whoever led before leftover tiles"),
        ("Aim", "to win" if rules.aim == "win" else "the highest total of one's own"),
        ("Clock", _describe_clock(rules) if rules._timed else "none"),
        ("Overdrawing", f"the opponent sees the excess and {rules.overdraw_spare} more, and picks"),
        ("Tiles", f"{rules.tiles.name}, {rules.tiles.size}"),
        ("Board", f"{rules.board.name}, {rules.board.width}x{rules.board.height}"),
    ]


def _describe_clock(rules: Rules) -> str:
    if rules.days:
        days, rest = divmod(rules.minutes, 24 * 60)
        bank = pluralize(rules.minutes, "minute") if rest else pluralize(days, "day")
        each_move = f"{pluralize(rules.days, 'day')} a move"
        return f"{each_move}, and {bank} in the bank" if rules.minutes else each_move
    increment = f", and {rules.increment} s a turn" if rules.increment else ""
    overtime = f"{rules.overtime_penalty} points a started minute over"
    limit = f"lost at {rules.overtime_limit} over"
    return f"{rules.minutes} minutes each{increment}; {overtime}; {limit}"
