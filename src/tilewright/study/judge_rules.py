"""The limits and timings of a word judge's station, shared by the terminal and the site."""

from tilewright.errors import MalformedError
from tilewright.lexicon.typed_words import split_words
from tilewright.wording import pluralize

MAX_CHALLENGED_WORDS = 8  # the most that one play can form
MAX_CHALLENGE_LENGTH = 300
VERDICT_SECONDS = 10  # how long a verdict stays on the screen
IDLE_SECONDS = 15  # how long abandoned typing stays on the screen


def parse_challenge(count: int, typed: str) -> list[str]:
    """Split the typed words, and refuse them unless there are as many as the challenger said."""
    words = list(split_words(typed))
    if len(typed) > MAX_CHALLENGE_LENGTH or not 1 <= count <= MAX_CHALLENGED_WORDS:
        raise MalformedError(f"a challenge is of 1 to {MAX_CHALLENGED_WORDS} words")
    if len(words) != count:
        expected = pluralize(count, "word was", "words were")
        raise MalformedError(f"{expected} challenged, but {len(words)} typed")
    return words
