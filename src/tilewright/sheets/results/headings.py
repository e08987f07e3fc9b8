"""Parses the heading of a column of results: what the column holds, and for which player."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from tilewright.sheets.layout import heading_key, without_brackets

# Patterns for the headings, in lower case without spaces, of columns that describe a whole game.
# Where a role has several patterns, a later one is used only if no column matches an earlier one.
GAME_HEADINGS = {
    "date": (
        "(game|club|session|match|event|tournament)?date(played|ofgame)?|dat(um|a)|fecha",
        "day|(club)?night|session|played(on)?|when|week(of)?|.*(when|date).*(play|game).*",
        "submitted(on|at)?|timestamp",  # when a form was sent
    ),
    "month": ("month",),
    "year": ("year",),
    "number": ("no|nr|num|number|#|seed|id|player(no|nr|number|id|#)",),
    "margin": ("margin|spread|by|diff(erence)?",),
    "round": ("(round|rd|rnd|r)(no|nr|num|number|#)?|r[uo]nde|ronda|tour",),
    "game": ("(game|match)(no|nr|num|number|id|#)?",),
    "board": ("(board|table|bd|tbl)(no|nr|num|number|#)?",),
    "division": ("div(ision)?(name)?", "section|group|pool|flight"),
    "event": ("(event|tournament|tourney)(name)?",),
    "result": ("result|outcome|wl[td]?|w[td]l|winloss|wonlost|won|win|wonby|whowon",),
    "word_list": ("wordlist|lexicon|dictionary|dict|lex",),
    "starter": ("starter|started|start|(who)?wentfirst|whostarted|firstmove",),
    "counts": ("counts?|counted|rated",),
    "sheet": ("wordsheets?",),
    "note": ("notes?|comments?|remarks?",),
    "deleted": ("deleted",),
    "record": ("recordfigures",),
    "original": ("firstenteredas",),
}
_FIELDS = {
    "name": "name forename fname",
    "surname": "surname last lname",
    "score": "score s sc scr",
    "points": "points point pts pt",
    "result": "result",
    "rating": "rating rtg rat elo",
    "penalty": "penalty pen",
    "bingos": "bingo bingoes bonus bonuses",
}
_SIDES = {
    "own": "you your my me own our us self for f scored pf",
    "other": "opponent opp oppo opposing opposition their them other "
    "against ag agst vs v versus conceded pa",
    "home": "home white",
    "away": "away visitor visiting black",
    "winner": "winner winning higher",
    "loser": "loser losing lower",
}
_NUMBERS = {"first": 1, "one": 1, "a": 1, "st": 0, "second": 2, "two": 2, "b": 2, "nd": 0}
_PERSON = {"player", "p", "plyr", "member", "competitor"}
_FIRST_AND_SECOND = (["first"], ["second"])
_GAME = {"game", "g", "round", "rd", "r", "match"}
_FILLERS = {"of", "the", "full", "final", "word", "words"}
# A heading with one of these is about something else, whatever its cells look like.
_UNRELATED = re.compile(
    "average|avg|mean|high(?!er)|best|low(?!er)|"
    "total|cum|sum|spread|margin|diff|wins|losses|games|rank|"
    "club|team|venue|city|town|country|mail|phone|rating|fee|paid|amount|id$|^no$|number"
)
_FIELD_OF = {word: field for field, words in _FIELDS.items() for word in words.split()}
_SIDE_OF = {word: side for side, words in _SIDES.items() for word in words.split()}
_KNOWN = {*_FIELD_OF, *_SIDE_OF, *_NUMBERS, *_PERSON, *_GAME, *_FILLERS}
_LONG_WORD = "|".join(sorted((word for word in _KNOWN if len(word) > 2), key=len, reverse=True))
_RUN_TOGETHER = re.compile(f"({_LONG_WORD})s?(?:({_LONG_WORD})s?)?(?:({_LONG_WORD})s?)?([ab])?")


class ParsedHeading(NamedTuple):
    """What a heading such as "Opponent's score" says: what the column holds, and for whom."""

    field: str = ""  # a key of _FIELDS, or "" if it names only a side or a person
    side: str = ""  # a key of _SIDES
    number: int = 0  # the player's number, as in Score 1, unless the row has several games
    game: int = 0  # the game's number in such a row, as in Round 3 score
    is_understood: bool = False  # whether every word is known, and the words agree


@lru_cache(maxsize=2048)
def game_role(heading: str) -> tuple[str, int] | None:
    """Match a heading such as "Date" or "Round", and return its role and the pattern's index."""
    for key in (heading_key(heading), heading_key(without_brackets(heading))):
        for role, patterns in GAME_HEADINGS.items():
            for rank, pattern in enumerate(patterns):
                if re.fullmatch(pattern, key):
                    return role, rank
    return None


@lru_cache(maxsize=2048)
def parse_heading(heading: str) -> ParsedHeading:
    """Parse a heading such as "Opponent's score", "Player 2" or "Game 3 for"."""
    whole = _parse_words(_split_words(heading))
    if whole.is_understood or is_unrelated(heading):
        return whole
    return _parse_words(_split_words(without_brackets(heading)))


def is_known(heading: str) -> bool:
    return bool(game_role(heading)) or parse_heading(heading).is_understood


def is_unrelated(heading: str) -> bool:
    """Say whether a heading is about something other than a game, such as a total or a fee."""
    return bool(_UNRELATED.search(heading_key(heading)))


def _split_words(heading: str) -> list[str]:
    text = re.sub("['’]s\\b|[\u0300-\u036f]", "", unicodedata.normalize("NFKD", heading[:80]))
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
    text = re.sub(r"(first|given)[\W_]*name", " name ", text)
    text = re.sub(r"(last|family)[\W_]*name", " surname ", text)
    words: list[str] = []
    for word in re.findall(r"[^\W\d_]+|[0-9]+", text):
        found = None if word in _KNOWN else _RUN_TOGETHER.fullmatch(word)
        words += filter(None, found.groups()) if found else [word]
    return words


def _parse_words(words: list[str]) -> ParsedHeading:
    fields = [_FIELD_OF[word] for word in words if word in _FIELD_OF]
    sides = [_SIDE_OF[word] for word in words if word in _SIDE_OF]
    values = [int(word[:9]) if word.isdecimal() else _NUMBERS.get(word, 0) for word in words]
    numbers = {before in _GAME: x for before, x in zip(["", *words], values, strict=False) if x}
    number, game = numbers.get(False, 0), numbers.get(True, 0)
    if not sides and not number and _PERSON.intersection(words):
        sides = ["own"]
    if len(set(sides)) > 1:  # as in "Your opponent", or "Points for winner"
        sides = [side for side in sides if side != "own"]
    is_vocabulary = all(word in _KNOWN or word.isdecimal() for word in words)
    is_numbered_person = number and (_PERSON.intersection(words) or words in _FIRST_AND_SECOND)
    says_one_thing = len(set(fields)) <= 1 and len(set(sides)) <= 1
    says_something = bool(fields or sides or game or is_numbered_person)
    is_understood = is_vocabulary and says_one_thing and says_something
    return ParsedHeading("".join(fields[:1]), "".join(sides[:1]), number, game, is_understood)
