"""What a game is analysed with, and whether a stored review still comes from the same."""

from dataclasses import replace

import xxhash

from tilewright.engine.identity import engine_identity
from tilewright.game import events as ev
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.reviews.effort import REVIEW_VERSION
from tilewright.site.core import word_lists


def with_installed_list(started: ev.Started) -> ev.Started:
    """A record gives only its list's name, so it follows the list that now has that name.

    A game that Tilewright refereed keeps the very words that it was played with.
    """
    card = None if started.refereed else registry.find_metadata(started.lexicon)
    return replace(started, digest=card.digest) if card else started


def lexicon_for_game(started: ev.Started) -> Lexicon:
    """Return the game's own word list if the site has it, and otherwise the default."""
    digest = with_installed_list(started).digest
    return word_lists.load_for_record(started.lexicon, digest, started.rules.tiles)


def has_own_word_list(started: ev.Started) -> bool:
    return lexicon_for_game(started).digest == with_installed_list(started).digest


def review_inputs_key(started: ev.Started) -> str:
    """Return a key for the word list, the engine and its values that a review would now use.

    Games with one key are sure to change keys together, so checking one of them checks all.
    """
    lexicon, tiles = lexicon_for_game(started), started.rules.tiles
    game = started.lexicon, started.digest, started.refereed, tiles.to_dict()
    site = lexicon.name, has_own_word_list(started), engine_identity(lexicon, tiles), REVIEW_VERSION
    return xxhash.xxh3_64_hexdigest(ascii((game, site)).encode())
