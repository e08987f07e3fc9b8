"""The pages for searching words, and for stems and editions. The server fills them in, so that
each can be linked to and printed."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from tilewright.errors import InputError
from tilewright.lexicon import corrections, registry
from tilewright.reports.page import Page
from tilewright.reports.rendering import render_page
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.people import Person
from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.error_handlers import describe_error
from tilewright.site.core.web.rendering import render
from tilewright.site.core.web.routing import NameInPath, Offset
from tilewright.site.core.web.thread_pools import SLOW_POOL, STUDY_POOL
from tilewright.site.study import anamonics, saved_lists
from tilewright.site.study.service import StudyService
from tilewright.site.words.api import Chosen, ListName, Search, StemCount, StemLength
from tilewright.study import pages, word_sheets
from tilewright.study.conditions import CONDITIONS, SYNTAX_HELP
from tilewright.study.groups import GROUPS
from tilewright.study.query import QueryError, SearchTerm
from tilewright.study.search import SORT_ORDERS, SortOrder
from tilewright.study.words import Words
from tilewright.tiles.alphabet import Alphabet

router = APIRouter(include_in_schema=False)
_PAGE = 200
_CONDITIONS = [(name, x.label, x.takes, x.example, x.meaning) for name, x in CONDITIONS.items()]


def _words_page(
    request: Request,
    me: Person | None,
    template: str,
    words: Words,
    page: Page | None = None,
    status: int = 200,
    **values: object,
) -> Response:
    """A list and a mark that were chosen go along with every link."""
    chosen = {key: x for key, x in request.query_params.items() if key in ("word_list", "mark")}
    carried = f"?{urlencode(chosen)}" * bool(chosen)
    return render(
        request,
        f"words/{template}.html",
        me,
        status,
        word_list=words.lexicon.name,
        mark=words._mark.name if words._mark else "",
        installed=[card.name for card in registry.list_installed()],
        carried=carried,
        shown=page and render_page(page, "/words/", carried),
        **values,
    )


def _blanks_in(
    terms: Sequence[SearchTerm], alphabet: Alphabet, word: str
) -> list[tuple[str, bool]]:
    """Each letter, and whether the rack that was searched for needs its blank for it."""
    racks = [x.value for x in terms if x.name in ("anagram", "subanagram") and not x.negated]
    if not (racks and re.fullmatch(r"(?:[^\W\d]|[ ?.])+", racks[0])):
        return [(word, False)]
    held, marked = Counter(alphabet.spelling(racks[0])), []
    for letter in word:
        held[letter] -= 1
        marked.append((letter, held[letter] < 0))
    return marked


@router.get("/words")
async def search(
    request: Request,
    me: Anyone,
    site: CurrentSite,
    chosen: Chosen,
    q: Search = "",
    sort: SortOrder = "length",
    offset: Offset = 0,
) -> Response:
    def page() -> Response:
        words, hits, fault, problem, status = chosen(), None, None, "", 200
        try:
            hits = words._find(q, sort) if q.strip() else None
        except InputError as error:
            (status, problem), fault = (
                describe_error(error),
                isinstance(error, QueryError) and error,
            )
        asked = dict(request.query_params)
        response = _words_page(
            request,
            me,
            "search",
            words,
            None,
            status,
            **{"q": q, "sort": sort, "sorts": SORT_ORDERS, "fault": fault, "problem": problem},
            **{"conditions": _CONDITIONS, "syntax": SYNTAX_HELP, "groups": GROUPS},
            saved=[x.name for x in saved_lists.list_saved_lists(site[StudyService].student(me))]
            if me
            else [],
            terms=[vars(term) for term in hits.terms] if hits else [],
            total=hits and len(hits.ids),
            entries=hits and words._entries(hits, offset, offset + _PAGE),
            blanks_in=partial(_blanks_in, hits.terms if hits else [], words.lexicon._alphabet),
            spelling=words.lexicon._alphabet.spelling,
            offset=offset,
            each=_PAGE,
            again=lambda **changes: urlencode(asked | changes),
        )
        if status == 429:  # playability is being counted
            response.headers["Refresh"] = "5"
        return response

    return await STUDY_POOL.run(page)


@router.get("/words/word/{word}")
async def word_page(word: NameInPath, request: Request, me: Anyone, chosen: Chosen) -> Response:
    def page() -> Response:
        about = (words := chosen()).about(word)
        return _words_page(request, me, "word", words, pages.word_page(about), about=about)

    return await STUDY_POOL.run(page)


@router.get("/words/print")
async def printed(
    request: Request,
    me: Anyone,
    site: CurrentSite,
    chosen: Chosen,
    q: Search = "",
    sort: SortOrder = "length",
    definitions: bool = False,
) -> Response:
    """With no search, the newcomer's sheet."""

    def page() -> Response:
        words = chosen()
        if q:
            site.limits.spend(rate_limits.BULK_WORDS, me)
            hits = words._find(q, sort)
            word_sheets.check_word_count(len(hits.ids), word_sheets.MAX_PRINTED_WORDS)
            title = f"{q} in the {words.lexicon.name} word list"
            made = pages.printable_list_page(title, words._entries(hits), definitions=definitions)
        else:
            made = word_sheets.newcomers_sheet(words)
        other = urlencode({**request.query_params, "definitions": not definitions})
        offers = bool(q and words.lexicon._data.definitions_key)
        return _words_page(
            request,
            me,
            "print",
            words,
            made,
            title=made.title,
            other=other * offers,
            definitions=definitions,
        )

    return await SLOW_POOL.run(page)


@router.get("/words/stems")
async def stems(
    request: Request,
    me: Anyone,
    site: CurrentSite,
    chosen: Chosen,
    length: StemLength = 6,
    count: StemCount = 100,
) -> Response:
    def page() -> Response:
        words = chosen()
        own = anamonics.list_anamonics(site[StudyService].student(me), words) if me else []
        made = pages.stems_page(words.stems(length, count))
        return _words_page(
            request,
            me,
            "stems",
            words,
            made,
            length=length,
            count=count,
            own=own,
            verdict_on=pages.anamonic_verdict,
        )

    return await STUDY_POOL.run(page)


@router.get("/words/stems/{stem}")
async def stem_page(
    stem: NameInPath, request: Request, me: Anyone, site: CurrentSite, chosen: Chosen
) -> Response:
    def page() -> Response:
        found = (words := chosen()).stem(stem)
        own = anamonics.list_anamonics(site[StudyService].student(me), words, stem) if me else []
        return _words_page(
            request,
            me,
            "stem",
            words,
            pages.stem_page(found),
            stem=found,
            tiles=words._tiles_with_points(found.name),
            letters=words.lexicon._alphabet.letters,
            own=own[0] if own else None,
        )

    return await STUDY_POOL.run(page)


@router.get("/words/editions")
async def editions(request: Request, me: Anyone) -> Response:
    def page() -> Response:
        found = [
            (one, word_lists.load_by_name(one.name).recipe) for one in word_lists.list_installed()
        ]
        return render(
            request,
            "words/editions.html",
            me,
            lists=found,
            published=corrections.published_corrections(),
        )

    return await STUDY_POOL.run(page)


@router.get("/words/comparison")
async def comparison(
    first: ListName, second: ListName, request: Request, me: Anyone, site: CurrentSite
) -> Response:
    def page() -> Response:
        found = site[StudyService].compare(me, first, second)
        shown = render_page(
            pages.comparison_page(found), "/words/", f"?{urlencode({'word_list': found.second})}"
        )
        return render(request, "words/comparison.html", me, shown=shown, compared=found)

    return await SLOW_POOL.run(page)
