"""A recipe lists the word lists and corrections that an edition is made from."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import date

from tilewright.errors import InputError, MalformedError, quoted
from tilewright.lexicon import registry
from tilewright.lexicon.corrections import Correction
from tilewright.lexicon.models import LexiconData
from tilewright.lexicon.word_arrays import lengths_of, to_rows
from tilewright.tiles.layout import MAX_BOARD_SIDE
from tilewright.tiles.tileset import TileSet
from tilewright.wording import join_names, pluralize

_MAX_WORDS_NAMED = 20


@dataclass(frozen=True)
class EditionSource:
    """A word list that an edition uses, as it was when the edition was made."""

    name: str
    digest: str
    definitions: str
    later: tuple[tuple[str, str], ...] = ()  # the list's future versions: date and digest

    @staticmethod
    def of(lexicon: LexiconData) -> "EditionSource":
        registry.keep_words(lexicon)
        meanings = lexicon.definitions_key and json.dumps(lexicon.read_definitions())
        metadata = registry.find_metadata(lexicon.name)
        to_come = metadata.later if metadata and metadata.digest == lexicon.digest else ()
        later = tuple((since, digest) for since, digest, _ in to_come if since > str(date.today()))
        definitions = meanings and registry.store_text(meanings)
        return EditionSource(lexicon.name, lexicon.digest, definitions, later)

    def words(self, day: str) -> list[str]:
        digests = [self.digest, *(digest for since, digest in self.later if since <= day)]
        return registry.load_text(digests[-1]).split("\n")


@dataclass(frozen=True)
class Recipe:
    """The lists and corrections that make up an edition, applied in the order of these fields."""

    tiles: TileSet
    base: EditionSource
    joined: tuple[EditionSource, ...] = ()
    long_words: EditionSource | None = None
    above: int = 9
    corrections: tuple[Correction, ...] = ()
    expurgated: tuple[str, ...] = ()
    on: str = ""  # a date to freeze the edition at; if empty, it follows the calendar
    steps: tuple[str, ...] = ()  # a sentence for each step that applying the recipe took

    @property
    def sources(self) -> list[EditionSource]:
        return [self.base, *self.joined, *filter(None, [self.long_words])]

    @property
    def dates(self) -> list[str]:
        inherited = (since for source in self.sources for since, _ in source.later)
        return sorted({*inherited, *(item.since for item in self.corrections)} - {""})

    def to_json(self) -> str:
        return json.dumps(asdict(self) | {"version": 1, "tiles": self.tiles.to_dict()})

    @staticmethod
    def from_json(text: str) -> "Recipe":
        table = json.loads(text)
        return Recipe(
            TileSet.from_dict(table["tiles"]),
            EditionSource(**table["base"]),
            tuple(EditionSource(**item) for item in table["joined"]),
            table["long_words"] and EditionSource(**table["long_words"]),
            table["above"],
            tuple(
                Correction(item["name"], item["since"], tuple(item["add"]), tuple(item["delete"]))
                for item in table["corrections"]
            ),
            tuple(table["expurgated"]),
            table["on"],
            tuple(table["steps"]),
        )

    def notes_on(self, word: str) -> list[str]:
        notes = [note for item in self.corrections if (note := item.note_on(word))]
        return [*notes, "Expurgated."] if word in self.expurgated else notes


@dataclass
class RecipeResult:
    words: set[str]
    steps: list[str] = field(default_factory=list)
    reports: list[str] = field(default_factory=list)  # changes that did not apply cleanly

    def report(self, cause: str, words: list[str], standing: str) -> None:
        if words:
            named, verb = join_names(words, _MAX_WORDS_NAMED), "is" if len(words) == 1 else "are"
            self.reports.append(f"{cause} {named}, which {verb} {standing}.")
            self.steps.append(self.reports[-1])


def apply_recipe(recipe: Recipe, day: str) -> RecipeResult:
    """Work out an edition's words, with the corrections that are in force on `day`."""
    result = RecipeResult(set(recipe.base.words(day)))
    result.steps.append(f"Start from {recipe.base.name}: {pluralize(len(result.words), 'word')}.")
    for source in recipe.joined:
        new = set(source.words(day)) - result.words
        result.words |= new
        result.steps.append(f"Join {source.name}: {len(new):,} added.")
    if recipe.long_words:
        own = _long_words(result.words, recipe)
        theirs = _long_words(recipe.long_words.words(day), recipe)
        result.words = result.words - own | theirs
        result.steps.append(
            f"Above {recipe.above} letters, consult {recipe.long_words.name} alone: "
            f"{len(theirs - own):,} added, {len(own - theirs):,} removed."
        )
    for correction in recipe.corrections:
        if correction.since <= day:
            _apply_correction(result, correction, recipe)
        else:
            result.steps.append(f"{correction.title}: not in force on {day}, and left out.")
    if recipe.expurgated:
        removed = result.words.intersection(recipe.expurgated)
        result.steps.append(f"Expurgate: {len(removed):,} removed.")
        absent = [word for word in recipe.expurgated if word not in result.words]
        result.report("Cannot expurgate", absent, "not in the list")
        result.words -= removed
    if not result.words:
        raise InputError("this would leave the list with no words")
    return result


def normalise_words(words: Iterable[str], tiles: TileSet) -> tuple[str, ...]:
    """Spell typed words as a word list does, and drop repeats and marks such as #."""
    text = tiles.alphabet.spelling(" ".join(words))
    return tuple(dict.fromkeys(re.sub(r"[\[\]|]|[#$*](?!\S)", "", text).split()))


def _describe_change(verb: str, words: list[str]) -> str:
    if len(words) > _MAX_WORDS_NAMED:
        return f"{verb} {len(words):,} words"
    return f"{verb} {join_names(words, _MAX_WORDS_NAMED)}" if words else ""


def _long_words(words: Iterable[str], recipe: Recipe) -> set[str]:
    listed = list(words)
    rows, _ = to_rows("\n".join(listed), recipe.tiles.alphabet, MAX_BOARD_SIDE)
    return {word for word, n in zip(listed, lengths_of(rows), strict=True) if n > recipe.above}


def _apply_correction(result: RecipeResult, correction: Correction, recipe: Recipe) -> None:
    tiles, barred = recipe.tiles, set(recipe.expurgated).intersection(correction.add)
    if correction.add:
        _, usable = to_rows("\n".join(correction.add), tiles.alphabet, MAX_BOARD_SIDE)
        if not usable.all():
            raise MalformedError(
                f"{correction.name} adds {quoted(correction.add[usable.argmin()])}, which is not "
                f"2 to {MAX_BOARD_SIDE} of the {tiles.name} tiles"
            )
    if both := sorted(set(correction.add).intersection(correction.delete)):
        raise InputError(f"{correction.name} both adds and deletes {join_names(both)}")
    added = [word for word in correction.add if word not in result.words]
    present = [word for word in correction.add if word in result.words and word not in barred]
    deleted = [word for word in correction.delete if word in result.words]
    absent = [word for word in correction.delete if word not in result.words]
    result.words = result.words.difference(correction.delete).union(correction.add)
    done = (_describe_change("added", added), _describe_change("deleted", deleted))
    result.steps.append(f"{correction.title}: {'; '.join(filter(None, done)) or 'no change'}.")
    result.report(f"{correction.name}: cannot add", sorted(barred), "expurgated")
    result.report(f"{correction.name}: no need to add", present, "in the list already")
    result.report(f"{correction.name}: cannot delete", absent, "not in the list")
