"""Makes and compares editions of word lists, in an engine process because that takes seconds.

Every name is first checked against the installed lists, so that none is taken for a file's path.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tilewright.files.text import tidy
from tilewright.lexicon import corrections, editions
from tilewright.lexicon.comparison import Comparison
from tilewright.lexicon.correction_parser import parse_effective_date
from tilewright.lexicon.lexicon import Lexicon
from tilewright.lexicon.recipes import Recipe
from tilewright.site.core import word_lists
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.engine_pool.tasks import FORM_LABELS
from tilewright.site.core.engine_pool.worker import TaskContext
from tilewright.site.words.schemas import EditionCreate, EditionResult
from tilewright.wording import option_labels

_MAX_MEGABYTES = 4096


def compare_lists(pool: EnginePool, first: str, second: str) -> Comparison:
    first, second = word_lists.load_by_name(first).name, word_lists.load_by_name(second).name
    task = partial(_compare, first, second)
    return pool.submit(EngineJob(task, Priority.SEARCH, megabytes=_MAX_MEGABYTES)).result()


def create_edition(pool: EnginePool, plan: EditionCreate) -> EditionResult:
    for name in filter(None, (plan.base, *plan.join, plan.long_words)):
        word_lists.load_by_name(name)
    return _run(pool, partial(_create, plan))


def remake_edition(pool: EnginePool, name: str) -> EditionResult:
    return _run(pool, partial(_remake, word_lists.load_by_name(name).name))


def _run(pool: EnginePool, task: Callable[[TaskContext], EditionResult]) -> EditionResult:
    return pool.submit(EngineJob(task, Priority.SEARCH, 600, megabytes=_MAX_MEGABYTES)).result()


def _compare(first: str, second: str, _: TaskContext) -> Comparison:
    return Lexicon.load(first).compare(Lexicon.load(second))


def _create(plan: EditionCreate, _: TaskContext) -> EditionResult:
    changes = list(map(corrections.get_published_correction, plan.corrections))
    for change in plan.changes:
        since = parse_effective_date(change.since)
        changes.append(replace(change, name=tidy(change.name)[:100], since=since))
    typed = plan.add, plan.delete, plan.since
    lists = plan.base or None, [*filter(None, plan.join)], plan.long_words or None, plan.above
    recipe = editions.create_recipe(plan.name, *lists, changes, typed, plan.expurgate, plan.on)
    return _install(plan.name, recipe, replace=plan.replace)


def _remake(name: str, _: TaskContext) -> EditionResult:
    return _install(name, editions.refresh_recipe(name), replace=True)


def _install(name: str, recipe: Recipe, *, replace: bool) -> EditionResult:
    with option_labels(FORM_LABELS):
        reports = editions.install_edition(name, recipe, replace=replace)
    made = Lexicon.load(name)
    return EditionResult(name=made.name, words=len(made), steps=made.recipe, reports=reports)
