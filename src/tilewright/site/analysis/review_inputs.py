"""Chooses the word list that a game is analysed with, and keys a review by all of its inputs."""

from dataclasses import replace

import xxhash

from tilewright.engine.identity import engine_identity
from tilewright.game import events as ev
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.reviews.effort import REVIEW_VERSION
from tilewright.site.core import word_lists
from tilewright.tiles.tileset import TileSet


def with_installed_list(started: ev.Started) -> ev.Started:
    """Point an imported game at the installed word list that has the name which its record gives.

    A game that Tilewright refereed keeps the exact words that it was played with.
    """
    metadata = None if started.refereed else registry.find_metadata(started.lexicon)
    return replace(started, digest=metadata.digest) if metadata else started


def lexicon_for_game(started: ev.Started) -> Lexicon:
    """Return the game's own word list if the site has it, and otherwise one that stands in."""
    digest = with_installed_list(started).digest
    return lexicon_for_record(started.lexicon, digest, started.rules.tiles)


def lexicon_for_record(name: str, digest: str | None, tiles: TileSet) -> Lexicon:
    if (digest and registry.is_stored(digest)) or registry.find_metadata(name):
        return word_lists.load_for_record(name, digest, tiles)
    return word_lists.load_by_name(registry.stand_in_name(tiles))


def has_own_word_list(started: ev.Started) -> bool:
    """Tell whether the site has the game's own word list, so that no other has to stand in."""
    return lexicon_for_game(started).digest == with_installed_list(started).digest


def review_inputs_key(started: ev.Started) -> str:
    """Hash the word list, engine version and leave values that a review of a game would use now.

    Games that share a key always change keys together, so checking one game checks them all.
    """
    lexicon, tiles = lexicon_for_game(started), started.rules.tiles
    game = started.lexicon, started.digest, started.refereed, tiles.to_dict()
    site = lexicon.name, has_own_word_list(started), engine_identity(lexicon, tiles), REVIEW_VERSION
    return xxhash.xxh3_64_hexdigest(ascii((game, site)).encode())
