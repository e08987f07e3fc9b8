"""Makes lists from others, and installs them with their recipes."""

import datetime
import json
import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace as changed
from typing import TypeVar, cast

from tilewright import progress
from tilewright.errors import InputError
from tilewright.files.disk import FilePath
from tilewright.files.documents import check_range
from tilewright.lexicon import corrections, library
from tilewright.lexicon.change_files import since_of
from tilewright.lexicon.corrections import Correction
from tilewright.lexicon.lexicon import Lexicon
from tilewright.lexicon.recipes import Recipe, Source, follow, spelled
from tilewright.lexicon.typed import typed_words
from tilewright.tiles.layout import LONGEST_SIDE

T = TypeVar("T")
MOST_JOINED = 20
MOST_CORRECTIONS = 500
MOST_DATES_TO_COME = 20
Named = Lexicon | FilePath
Date = datetime.date | str | None
_FOR_EVER = "9999"
_log = logging.getLogger("tilewright")


def recipe_for(
    name: str,
    base: Named | None,
    join: Iterable[Named],
    long_words: Named | None,
    above: int,
    named_corrections: Iterable[FilePath | Correction],
    own_correction: tuple[Iterable[str], Iterable[str], Date],
    expurgate: Iterable[str],
    on: Date,
    encoding: str | None = None,
) -> Recipe:
    """An edition that is made from itself goes on with its own recipe."""
    library.check_name(name)
    check_range(above, 2, LONGEST_SIDE, "the length above which long words begin")
    if above != Recipe.above and long_words is None:
        raise InputError(f"name the list that rules above {above} letters")
    first = base if isinstance(base, Lexicon) else library.load(base, None, encoding)
    tiles, joined = first._tiles, _several(join)
    earlier = recipe_of(first) if library.same_name(first.name, name) else None
    recipe = earlier or Recipe(tiles, Source.of(first))
    check_range(len(recipe.joined) + len(joined), 0, MOST_JOINED, "the number of lists joined")

    def source(other: Named) -> Source:
        lexicon = other if isinstance(other, Lexicon) else library.load(other, tiles, encoding)
        if lexicon._alphabet.letters != tiles.alphabet.letters:
            raise InputError(f"{lexicon.name} and {first.name} are for different tiles")
        return Source.of(lexicon)

    changes = [
        one
        for given in _several(named_corrections)
        for one in ([given] if isinstance(given, Correction) else corrections.load(given, encoding))
    ]
    add, delete = map(typed_words, own_correction[:2])
    if add or delete:
        changes.append(
            Correction(f"{name}'s own correction", since_of(own_correction[2]), add, delete)
        )
    elif own_correction[2]:
        raise InputError("the date is for words that you add or delete, and there are none")
    changes = [
        changed(one, add=spelled(one.add, tiles), delete=spelled(one.delete, tiles))
        for one in changes
    ]
    return changed(
        recipe,
        joined=(*recipe.joined, *map(source, joined)),
        long_words=recipe.long_words if long_words is None else source(long_words),
        above=recipe.above if long_words is None else above,
        corrections=(*recipe.corrections, *changes),
        expurgated=spelled([*recipe.expurgated, *typed_words(expurgate)], tiles),
        on=since_of(on) or recipe.on,
    )


def refreshed(name: str) -> Recipe:
    """An edition's recipe, with the lists that have its sources' names today."""
    recipe = recipe_of(library.load(name))
    if recipe is None:
        raise InputError(f"{name} was not made from other lists, so it has no recipe")

    def today(source: Source) -> Source:
        card = None if library.same_name(source.name, name) else library.find_card(source.name)
        suits = card and card.tiles["letters"] == recipe.tiles.to_table()["letters"]
        return Source.of(card.open()) if card and suits else source

    return changed(
        recipe,
        base=today(recipe.base),
        joined=tuple(map(today, recipe.joined)),
        long_words=recipe.long_words and today(recipe.long_words),
    )


def make(name: str, recipe: Recipe, *, replace: bool) -> tuple[Lexicon, list[str]]:
    """Also returns what did not apply cleanly. The list of each date to come is made now, and
    takes the name on that day."""
    if not replace and (taken := library.find_card(name)):
        raise InputError(f"another list is called {taken.name}. Use --replace, or another name")
    check_range(len(recipe.corrections), 0, MOST_CORRECTIONS, "the number of corrections")
    today = datetime.date.today().isoformat()
    if recipe.on and not recipe.dates:
        raise InputError(f"nothing in it is dated, so it is the same on {recipe.on} as on any day")
    to_come = [day for day in recipe.dates if day > today and not recipe.on]
    check_range(len(to_come), 0, MOST_DATES_TO_COME, "the number of dates to come")
    editions = []
    with progress.task(f"Making {name}", len(to_come) + 2) as advance:
        whole = follow(recipe, recipe.on or _FOR_EVER)
        for day in (today, *to_come):
            advance(1)
            words = whole.words if day == (to_come or [today])[-1] else follow(recipe, day).words
            editions.append((day, library.store("\n".join(sorted(words))), len(words)))
    card = library.Card(
        name=name,
        digest=editions[0][1],
        tiles=recipe.tiles.to_table(),
        words=editions[0][2],
        definitions=_definitions(recipe.sources, whole.words),
        origin=f"an edition of {recipe.base.name}",
        recipe=library.store(changed(recipe, steps=tuple(whole.steps)).to_json()),
        later=tuple(editions[1:]),
    )
    waits = [f"It changes by itself on {day}, to {size:,} words." for day, _, size in card.later]
    return library.install(card), whole.reports + waits


def make_aloud(name: str, recipe: Recipe, *, replace: bool) -> Lexicon:
    made, reports = make(name, recipe, replace=replace)
    for report in reports:
        _log.warning(report)
    return made


def recipe_of(lexicon: Lexicon) -> Recipe | None:
    card = library.find_card(lexicon.name)
    if not (card and card.recipe and card.digest == lexicon.digest):
        return None
    return Recipe.from_json(library.stored(card.recipe))


def _definitions(sources: Sequence[Source], words: set[str]) -> str:
    """The first source that defines a word has its way."""
    meanings: dict[str, str] = {}
    for source in reversed(sources):
        meanings |= json.loads(library.stored(source.definitions)) if source.definitions else {}
    kept = {word: meaning for word, meaning in meanings.items() if word in words}
    return library.store(json.dumps(kept)) if kept else ""


def _several(given: Iterable[T]) -> list[T]:
    """One name is not to be taken for its letters, nor one list for its words."""
    return [cast(T, given)] if isinstance(given, str | os.PathLike | Lexicon) else list(given)
