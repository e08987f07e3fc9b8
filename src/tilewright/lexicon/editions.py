"""Editions are word lists made from other lists. This module plans and installs them."""

import dataclasses
import datetime
import json
from collections.abc import Iterable, Sequence
from functools import partial

from tilewright import progress
from tilewright.errors import InputError
from tilewright.files.disk import FilePath
from tilewright.files.documents import check_range
from tilewright.lexicon import registry
from tilewright.lexicon.correction_parser import parse_effective_date
from tilewright.lexicon.corrections import Correction, load_corrections
from tilewright.lexicon.models import LexiconData
from tilewright.lexicon.recipes import EditionSource, Recipe, apply_recipe, normalise_words
from tilewright.lexicon.typed_words import split_typed_words
from tilewright.tiles.layout import MAX_BOARD_SIDE
from tilewright.tiles.tileset import TileSet

MAX_JOINED_LISTS = 20
MAX_CORRECTIONS = 500
MAX_FUTURE_DATES = 20
_LexiconOrName = LexiconData | FilePath
Date = datetime.date | str | None
_FOR_EVER = "9999"


def create_recipe(
    name: str,
    base: _LexiconOrName | None,
    join: Sequence[_LexiconOrName],
    long_words: _LexiconOrName | None,
    above: int,
    named_corrections: Iterable[FilePath | Correction],
    own_correction: tuple[Iterable[str], Iterable[str], Date],
    expurgate: Iterable[str],
    on: Date,
    encoding: str | None = None,
) -> Recipe:
    """Build the recipe for an edition (a derived list), extending its old one if it is the `base`.

    `own_correction` holds the words to add, the words to delete, and the date of that change.
    """
    registry.check_name(name)
    check_range(above, 2, MAX_BOARD_SIDE, "the length above which long words begin")
    if above != Recipe.above and long_words is None:
        raise InputError(f"name the list that supplies the words of over {above} letters")
    first = _loaded(base, None, encoding)
    tiles = first.tiles
    earlier = find_recipe(first) if registry.same_name(first.name, name) else None
    recipe = earlier or Recipe(tiles, EditionSource.of(first))
    check_range(len(recipe.joined) + len(join), 0, MAX_JOINED_LISTS, "the number of lists joined")

    def source(other: _LexiconOrName) -> EditionSource:
        lexicon = _loaded(other, tiles, encoding)
        if lexicon.tiles.alphabet.letters != tiles.alphabet.letters:
            raise InputError(f"{lexicon.name} and {first.name} are for different tiles")
        return EditionSource.of(lexicon)

    changes: list[Correction] = []
    for given in named_corrections:
        changes += [given] if isinstance(given, Correction) else load_corrections(given, encoding)
    add, delete = map(split_typed_words, own_correction[:2])
    if add or delete:
        since = parse_effective_date(own_correction[2])
        changes.append(Correction(f"{name}'s own correction", since, add, delete))
    elif own_correction[2]:
        raise InputError("the date is for words that you add or delete, and there are none")
    spell = partial(normalise_words, tiles=tiles)
    changes = [Correction(x.name, x.since, spell(x.add), spell(x.delete)) for x in changes]
    return dataclasses.replace(
        recipe,
        joined=(*recipe.joined, *map(source, join)),
        long_words=recipe.long_words if long_words is None else source(long_words),
        above=recipe.above if long_words is None else above,
        corrections=(*recipe.corrections, *changes),
        expurgated=spell([*recipe.expurgated, *split_typed_words(expurgate)]),
        on=parse_effective_date(on) or recipe.on,
    )


def refresh_recipe(name: str) -> Recipe:
    """Return an edition's recipe, updated to use the installed version of each source list."""
    recipe = find_recipe(registry.load_data(name))
    if recipe is None:
        raise InputError(f"{name} was not made from other lists, so it has no recipe")

    def today(source: EditionSource) -> EditionSource:
        metadata = registry.find_metadata(source.name)
        suits = metadata and metadata.tiles["letters"] == recipe.tiles.to_dict()["letters"]
        suits = suits and not registry.same_name(source.name, name)
        return EditionSource.of(metadata.load()) if metadata and suits else source

    return dataclasses.replace(
        recipe,
        base=today(recipe.base),
        joined=tuple(map(today, recipe.joined)),
        long_words=recipe.long_words and today(recipe.long_words),
    )


def install_edition(name: str, recipe: Recipe, *, replace: bool) -> list[str]:
    """Make and install an edition. Return a warning for each change that did not apply cleanly.

    For a correction with a future date, the corrected list is built now and used from that date.
    """
    if not replace and (taken := registry.find_metadata(name)):
        raise InputError(f"another list is called {taken.name}. Use --replace, or another name")
    check_range(len(recipe.corrections), 0, MAX_CORRECTIONS, "the number of corrections")
    today = datetime.date.today().isoformat()
    if recipe.on and not recipe.dates:
        raise InputError(
            f"nothing in this edition is dated, so it is the same on {recipe.on} as on any day"
        )
    to_come = [day for day in recipe.dates if day > today and not recipe.on]
    check_range(len(to_come), 0, MAX_FUTURE_DATES, "the number of dates to come")
    editions = []
    with progress.task(f"Making {name}", len(to_come) + 2) as advance:
        whole = apply_recipe(recipe, recipe.on or _FOR_EVER)
        for day in (today, *to_come):
            advance(1)
            is_last = day == (to_come or [today])[-1]
            words = whole.words if is_last else apply_recipe(recipe, day).words
            editions.append((day, registry.store_text("\n".join(sorted(words))), len(words)))
    metadata = registry.LexiconMetadata(
        name=name,
        digest=editions[0][1],
        tiles=recipe.tiles.to_dict(),
        words=editions[0][2],
        definitions=_merge_definitions(recipe.sources, whole.words),
        origin=f"an edition of {recipe.base.name}",
        recipe=registry.store_text(dataclasses.replace(recipe, steps=tuple(whole.steps)).to_json()),
        later=tuple(editions[1:]),
    )
    waits = [f"It changes by itself on {day}, to {size:,} words." for day, _, size in editions[1:]]
    registry.install(metadata)
    return whole.reports + waits


def find_recipe(lexicon: LexiconData) -> Recipe | None:
    """Return the recipe of an installed edition, or None for any other word list."""
    metadata = registry.find_metadata(lexicon.name)
    if not (metadata and metadata.recipe and metadata.digest == lexicon.digest):
        return None
    return Recipe.from_json(registry.load_text(metadata.recipe))


def _loaded(
    lexicon: _LexiconOrName | None, tiles: TileSet | None, encoding: str | None
) -> LexiconData:
    if isinstance(lexicon, LexiconData):
        return lexicon
    return registry.load_data(lexicon, tiles, encoding)


def _merge_definitions(sources: Sequence[EditionSource], words: set[str]) -> str:
    """Store each word's definition from the first source list that has one. Return the digest."""
    meanings: dict[str, str] = {}
    for source in reversed(sources):
        meanings |= json.loads(registry.load_text(source.definitions)) if source.definitions else {}
    kept = {word: meaning for word, meaning in meanings.items() if word in words}
    return registry.store_text(json.dumps(kept)) if kept else ""
