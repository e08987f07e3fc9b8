"""The procedure at a word judge's station."""

from tilewright.errors import MalformedError
from tilewright.lexicon.typed_words import split_words
from tilewright.wording import pluralize

MAX_CHALLENGED_WORDS = 8  # that one play can form
MAX_CHALLENGE_LENGTH = 300
VERDICT_SECONDS = 10
IDLE_SECONDS = 15


def parse_challenge(count: int, typed: str) -> list[str]:
    """Nothing is judged until the words are as many as the challenger said."""
    words = list(split_words(typed))
    if len(typed) > MAX_CHALLENGE_LENGTH or not 1 <= count <= MAX_CHALLENGED_WORDS:
        raise MalformedError(f"a challenge is of 1 to {MAX_CHALLENGED_WORDS} words")
    if len(words) != count:
        verb = "was" if count == 1 else "were"
        raise MalformedError(
            f"{pluralize(count, 'word')} {verb} challenged, but {len(words)} typed"
        )
    return words
