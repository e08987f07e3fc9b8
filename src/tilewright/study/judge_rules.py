"""The procedure at a word judge's station."""

from tilewright.errors import MalformedError
from tilewright.lexicon.typed import split_words
from tilewright.wording import counted

MOST_WORDS = 8  # that one play can form
LONGEST_ENTRY = 300
VERDICT_SECONDS = 10
IDLE_SECONDS = 15


def challenged_words(count: int, typed: str) -> list[str]:
    """Nothing is judged until the words are as many as the challenger said."""
    words = list(split_words(typed))
    if len(typed) > LONGEST_ENTRY or not 1 <= count <= MOST_WORDS:
        raise MalformedError(f"a challenge is of 1 to {MOST_WORDS} words")
    if len(words) != count:
        verb = "was" if count == 1 else "were"
        raise MalformedError(f"{counted(count, 'word')} {verb} challenged, but {len(words)} typed")
    return words
