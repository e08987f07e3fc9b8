"""The work that engine processes do for word study. Lists are named, and known to be installed."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tilewright.files.text import tidy
from tilewright.lexicon import corrections, editions
from tilewright.lexicon.comparison import Comparison
from tilewright.lexicon.correction_parser import parse_effective_date
from tilewright.lexicon.corrections import Correction
from tilewright.lexicon.lexicon import Lexicon
from tilewright.lexicon.recipes import Recipe
from tilewright.site.core.engine_pool.worker import TaskContext
from tilewright.site.core.schemas import Label, RequestModel, View
from tilewright.study import anamonics, playability, puzzles
from tilewright.study.index import WordIndex

_Words = Annotated[str, Field(max_length=400_000, description="With spaces or commas between.")]


class EditionCreate(RequestModel):
    name: Label
    base: Label
    join: Annotated[list[Label], Field(max_length=editions.MAX_JOINED_LISTS)] = []  # noqa: RUF012
    long_words: Annotated[Label | None, Field(description="The list consulted `above`.")] = None
    above: int = 9
    corrections: Annotated[list[Label], Field(max_length=50, description="Published ones.")] = []  # noqa: RUF012
    changes: Annotated[list[Correction], Field(description="Your own corrections.")] = []  # noqa: RUF012
    add: _Words = ""
    delete: _Words = ""
    since: Annotated[Label, Field(description="When `add` and `delete` come into force.")] = ""
    expurgate: _Words = ""
    on: Annotated[Label, Field(description="Keep the list as it is on this day.")] = ""
    replace: bool = False


class EditionResult(View):
    name: str
    words: int
    steps: list[str]
    reports: Annotated[list[str], Field(description="What did not apply cleanly.")]


def make_edition(asked: EditionCreate, _: TaskContext) -> EditionResult:
    changes = list(map(corrections.get_published_correction, asked.corrections))
    changes += (
        replace(x, name=tidy(x.name)[:100], since=parse_effective_date(x.since))
        for x in asked.changes
    )
    own = asked.add, asked.delete, asked.since
    parts = asked.base or None, [*filter(None, asked.join)], asked.long_words or None, asked.above
    recipe = editions.create_recipe(asked.name, *parts, changes, own, asked.expurgate, asked.on)
    return _made(asked.name, recipe, replace=asked.replace)


def remake_edition(name: str, _: TaskContext) -> EditionResult:
    return _made(name, editions.refresh_recipe(name), replace=True)


def compare(first: str, second: str, _: TaskContext) -> Comparison:
    return Lexicon.load(first).compare(Lexicon.load(second))


def count_playability(name: str, work: TaskContext) -> None:
    playability.count_playability(
        WordIndex(Lexicon.load(name)), threads=work.threads, stop=work.stop
    )


def find_everyday_words(name: str, _: TaskContext) -> None:
    anamonics.everyday_word_mask(WordIndex(Lexicon.load(name)))


def find_puzzles(name: str, count: int, work: TaskContext) -> list[puzzles.Puzzle]:
    return puzzles.find_puzzles_by_self_play(Lexicon.load(name), count, stop=work.stop)


def _made(name: str, recipe: Recipe, *, replace: bool) -> EditionResult:
    reports = editions.install_edition(name, recipe, replace=replace)
    made = Lexicon.load(name)
    return EditionResult(name=made.name, words=len(made), steps=made.recipe, reports=reports)
