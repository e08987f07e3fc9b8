"""The pages for word searches, stems and editions.

The server renders them whole, so that each can be linked to and printed.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response

from tilewright.errors import InputError
from tilewright.lexicon import corrections, registry
from tilewright.reports.page import Page
from tilewright.reports.rendering import render_page
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.people import Person
from tilewright.site.core.site import Site
from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.error_handlers import describe_error
from tilewright.site.core.web.rendering import render
from tilewright.site.core.web.routing import NameInPath, Offset
from tilewright.site.core.web.thread_pools import SLOW_POOL, STUDY_POOL
from tilewright.site.study import anamonics, saved_lists
from tilewright.site.study.dependencies import WordsLoader
from tilewright.site.study.service import StudyService
from tilewright.site.study.student import Student
from tilewright.site.words import editions
from tilewright.site.words.api import ListName, SearchQuery, StemLength, WordCount
from tilewright.study import pages, word_sheets
from tilewright.study.conditions import CONDITIONS, SYNTAX_HELP
from tilewright.study.groups import GROUPS
from tilewright.study.query import QueryError, SearchTerm
from tilewright.study.search import SORT_ORDERS, SortOrder
from tilewright.study.words import Words
from tilewright.tiles.alphabet import Alphabet

router = APIRouter(include_in_schema=False)
_PAGE_SIZE = 200
_CONDITIONS = [(name, x.label, x.takes, x.example, x.meaning) for name, x in CONDITIONS.items()]


@dataclass
class WordPageContext:
    """The request, viewer and word list that a word page needs. Use it only on a worker thread."""

    request: Request
    me: Person | None
    site: Site
    load_words: Callable[[], Words]

    @cached_property
    def words(self) -> Words:
        return self.load_words()

    @cached_property
    def student(self) -> Student | None:
        return self.site[StudyService].load_student(self.me) if self.me else None

    def render(self, template: str, page: Page | None = None, **values: Any) -> Response:  # noqa: ANN401
        """Render a page whose links keep the URL's `word_list` and `mark` query parameters."""
        chosen = {k: x for k, x in self.request.query_params.items() if k in ("word_list", "mark")}
        values["carried"] = f"?{urlencode(chosen)}" if chosen else ""
        values["shown"] = page and render_page(page, "/words/", values["carried"])
        values["word_list"] = self.words.lexicon.name
        values["mark"] = self.words._mark.name if self.words._mark else ""
        values["installed"] = [installed.name for installed in registry.list_installed()]
        return render(self.request, f"words/{template}.html", self.me, **values)


async def _context(
    request: Request, me: Anyone, site: CurrentSite, load_words: WordsLoader
) -> WordPageContext:
    return WordPageContext(request, me, site, load_words)


Context = Annotated[WordPageContext, Depends(_context)]


@router.get("/words")
@STUDY_POOL.route
def search_page(
    context: Context, q: SearchQuery = "", sort: SortOrder = "length", offset: Offset = 0
) -> Response:
    words, student = context.words, context.student
    hits, fault, problem, status = None, None, "", 200
    try:
        hits = words._find(q, sort) if q.strip() else None
    except InputError as error:
        status, problem = describe_error(error)
        fault = error if isinstance(error, QueryError) else None
    terms = hits.terms if hits else []
    values: dict[str, Any] = {"q": q, "sort": sort, "sorts": SORT_ORDERS, "offset": offset}
    values |= {"conditions": _CONDITIONS, "syntax": SYNTAX_HELP, "groups": GROUPS}
    values |= {"status": status, "fault": fault, "problem": problem, "page_size": _PAGE_SIZE}
    response = context.render(
        "search",
        saved=[x.name for x in saved_lists.list_saved_lists(student)] if student else [],
        terms=[vars(term) for term in terms],
        total=hits and len(hits.ids),
        entries=hits and words._entries(hits, offset, offset + _PAGE_SIZE),
        mark_blanks=partial(_mark_blanks, terms, words.lexicon._alphabet),
        spelling=words.lexicon._alphabet.spelling,
        is_word=lambda letters: letters in words.lexicon,
        query_with=lambda **changes: urlencode({**context.request.query_params, **changes}),
        **values,
    )
    if status == 429:  # playability is being counted, so the browser should try again
        response.headers["Refresh"] = "5"
    return response


@router.get("/words/word/{word}")
@STUDY_POOL.route
def word_page(word: NameInPath, context: Context) -> Response:
    about = context.words.about(word)
    return context.render("word", pages.word_page(about), about=about)


@router.get("/words/print")
@SLOW_POOL.route
def print_page(
    context: Context, q: SearchQuery = "", sort: SortOrder = "length", definitions: bool = False
) -> Response:
    """Lay out a search's words for printing, or the newcomer's sheet if there is no search."""
    words, toggle = context.words, ""
    if q:
        context.site.limits.spend(rate_limits.SLOW_WORD_REQUESTS, context.me)
        hits = words._find(q, sort)
        word_sheets.check_word_count(len(hits.ids), word_sheets.MAX_PRINTED_WORDS)
        title = f"{q} in the {words.lexicon.name} word list"
        sheet = pages.printable_list_page(title, words._entries(hits), definitions=definitions)
    else:
        sheet = word_sheets.newcomers_sheet(words)
    if q and words.lexicon._data.definitions_key:
        toggle = urlencode({**context.request.query_params, "definitions": not definitions})
    values = {"title": sheet.title, "toggle": toggle, "definitions": definitions}
    return context.render("print", sheet, **values)


@router.get("/words/stems")
@STUDY_POOL.route
def stems_page(context: Context, length: StemLength = 6, count: WordCount = 100) -> Response:
    words, student = context.words, context.student
    own = anamonics.list_anamonics(student, words) if student else []
    values = {"length": length, "count": count, "verdict_on": pages.anamonic_verdict}
    table = pages.stems_page(words.stems(length, count))
    return context.render("stems", table, own=own, **values)


@router.get("/words/stems/{stem}")
@STUDY_POOL.route
def stem_page(stem: NameInPath, context: Context) -> Response:
    words, student = context.words, context.student
    found = words.stem(stem)
    own = anamonics.list_anamonics(student, words, stem) if student else []
    tiles, letters = words._tiles_with_points(found.name), words.lexicon._alphabet.letters
    values = {"stem": found, "tiles": tiles, "letters": letters, "own": own[0] if own else None}
    return context.render("stem", pages.stem_page(found), **values)


@router.get("/words/editions")
@STUDY_POOL.route
def editions_page(request: Request, me: Anyone) -> Response:
    lists = [(x, word_lists.load_by_name(x.name).recipe) for x in word_lists.list_installed()]
    published = corrections.published_corrections()
    return render(request, "words/editions.html", me, lists=lists, published=published)


@router.get("/words/comparison")
@SLOW_POOL.route
def comparison_page(
    first: ListName, second: ListName, request: Request, me: Anyone, site: CurrentSite
) -> Response:
    site.limits.spend(rate_limits.SLOW_WORD_REQUESTS, me)
    compared = editions.compare_lists(site.pool, first, second)
    link_query = f"?{urlencode({'word_list': compared.second})}"
    shown = render_page(pages.comparison_page(compared), "/words/", link_query)
    return render(request, "words/comparison.html", me, shown=shown, compared=compared)


def _mark_blanks(
    terms: Sequence[SearchTerm], alphabet: Alphabet, word: str
) -> list[tuple[str, bool]]:
    """Pair each letter of a word with whether the searched rack needs a blank for it."""
    racks = [x.value for x in terms if x.name in ("anagram", "subanagram") and not x.negated]
    if not (racks and re.fullmatch(r"(?:[^\W\d]|[ ?.])+", racks[0])):
        return [(word, False)]
    rack, marked = Counter(alphabet.spelling(racks[0])), []
    for letter in word:
        rack[letter] -= 1
        marked.append((letter, rack[letter] < 0))
    return marked
