"""Checks whether a game was played with the word list that it is being reviewed with."""

from copy import copy
from dataclasses import dataclass, replace

from tilewright.game.game import Game
from tilewright.game.moves import Play
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.reviews.recorded_turns import RecordedTurn, read_turns

_MIN_PLAYS = 8  # with fewer, a record is not taken to be in another language
_MAX_PHONIES = 3  # if more stay on the board, the game probably used another list


@dataclass(frozen=True)
class Fit:
    """How well a word list fits a game. Its repr is part of a folder review's checkpoint key."""

    doubt: str = ""  # a sentence on why this may not be the game's list
    foreign: bool = False  # the list is not even for the game's language


def unlisted_words(recorded: RecordedTurn, lexicon: Lexicon) -> list[str]:
    move, position = recorded.turn.move, recorded.turn.position
    words = position.board.words(move) if isinstance(move, Play) else []
    return list(dict.fromkeys(lexicon._phonies(words, position.rules.tiles.alphabet)))


def with_lexicon(game: Game, name: str, digest: str) -> Game:
    """Return a copy of the game whose record names this word list."""
    started = replace(game._state.started, lexicon=name, digest=digest)
    named = copy(game)
    named._state = replace(game._state, started=started)
    return named


def check_lexicon_fit(lexicon: Lexicon, game: Game, *, chosen: bool) -> Fit:
    """Return any doubt that the game used this word list. `chosen` means the user said it did."""
    started = game._state.started
    metadata = registry.find_metadata(started.lexicon) if started.lexicon else None
    is_named = lexicon.digest == (started.digest or (metadata and metadata.digest))
    if is_named and started.refereed:
        return Fit()
    turns = read_turns(game)
    plays = [(x, unlisted_words(x, lexicon)) for x in turns if isinstance(x.turn.move, Play)]
    strange = sum(bool(words) for _, words in plays)
    other_letters = lexicon._tiles.alphabet.letters != game.rules.tiles.alphabet.letters
    mostly_strange = strange > len(plays) * (0.5 if other_letters else 0.75)
    if mostly_strange and (other_letters or len(plays) >= _MIN_PLAYS):
        return Fit("It lacks most of the game's words", foreign=True)
    is_other = metadata or started.digest or not registry.same_name(started.lexicon, lexicon.name)
    if started.lexicon and is_other and not is_named:
        edition = "another edition of " if started.lexicon == lexicon.name else ""
        return Fit(f"The game was played with {edition}{started.lexicon}")
    if not (chosen or is_named):
        return Fit("The game does not name its word list")
    for recorded, words in plays:
        if words and recorded.upheld:
            return Fit(f"It lacks {words[0]}, which survived a challenge")
        if recorded.turn.withdrawn and not words:
            return Fit("It allows a play that was challenged off")
    if (stayed := sum(bool(words) and not x.turn.withdrawn for x, words in plays)) > _MAX_PHONIES:
        return Fit(f"It lacks words of {stayed} plays that stayed on the board")
    return Fit()
