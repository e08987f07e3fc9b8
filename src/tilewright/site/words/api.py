"""Searching the word lists, and making editions of them."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import Depends, Query, Request, Response

from tilewright.errors import error_source
from tilewright.files.text import tidy
from tilewright.lexicon import corrections
from tilewright.lexicon.comparison import Comparison
from tilewright.lexicon.lexicon import Lexicon
from tilewright.sheets.sheet import MAX_SHEET_BYTES
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.schemas import View
from tilewright.site.core.web.auth import Anyone, CurrentSite, Owner
from tilewright.site.core.web.routing import (
    FILE_BODY,
    FILE_RESPONSE,
    NameInPath,
    Offset,
    api_router,
    download,
)
from tilewright.site.core.web.thread_pools import SLOW_POOL, STUDY_POOL
from tilewright.site.study.engine_tasks import EditionCreate, EditionResult
from tilewright.site.study.service import StudyService
from tilewright.study import stems, word_sheets
from tilewright.study.anamonics import MAX_PHRASE_LENGTH, AnamonicSuggestions
from tilewright.study.entries import WordEntry
from tilewright.study.query import MAX_QUERY_LENGTH
from tilewright.study.search import SortOrder
from tilewright.study.word_details import WordDetails
from tilewright.study.words import Words

router = api_router("Words", "/words")
ListName = Annotated[str, Query(max_length=100)]
MaybeList = Annotated[str | None, Query(max_length=100)]
Search = Annotated[
    str, Query(max_length=MAX_QUERY_LENGTH, description="As in docs/reference/words.md.")
]
StemLength = Annotated[int, Query(ge=stems.MIN_STEM_LENGTH, le=stems.MAX_STEM_LENGTH)]
StemCount = Annotated[int, Query(ge=1, le=1000)]


class WordsFound(View):
    word_list: str
    total: int
    words: list[WordEntry]


class Edition(View):
    name: str
    steps: list[str]


async def _chosen(
    viewer: Anyone, site: CurrentSite, word_list: MaybeList = None, mark: MaybeList = None
) -> Callable[[], Words]:
    """It is opened off the loop, since that may build its index."""
    return lambda: site[StudyService].words(viewer, word_list, mark)


Chosen = Annotated[Callable[[], Words], Depends(_chosen)]


@router.get("/search")
async def search_words(
    q: Search,
    chosen: Chosen,
    sort: SortOrder = "length",
    offset: Offset = 0,
    count: Annotated[int, Query(ge=1, le=1000)] = 200,
) -> WordsFound:
    """The words that meet every condition. A bad query's refusal has its `start` and `end`."""

    def found() -> WordsFound:
        words = chosen()
        hits = words._find(q, sort)
        entries = words._entries(hits, offset, offset + count)
        return WordsFound(word_list=words.lexicon.name, total=len(hits.ids), words=entries)

    return await STUDY_POOL.run(found)


@router.get("/search/file", **FILE_RESPONSE)
async def search_file(
    q: Search,
    chosen: Chosen,
    viewer: Anyone,
    site: CurrentSite,
    sort: SortOrder = "length",
    form: Literal["txt", "csv", "xlsx", "html"] = "txt",
) -> Response:
    """All that a search finds, as a file."""
    site.limits.spend(rate_limits.BULK_WORDS, viewer)
    content = await SLOW_POOL.run(lambda: word_sheets.export_search(chosen(), q, sort, form))
    return download(content, f"words.{form}", word_sheets.MEDIA_TYPES[form])


@router.get("/about/{word}")
async def about_word(word: NameInPath, chosen: Chosen) -> WordDetails:
    """A word's anagrams, hooks, extensions and corrections. It need not be in the list."""
    return await STUDY_POOL.run(lambda: chosen().about(word))


@router.get("/stems")
async def top_stems(
    chosen: Chosen, length: StemLength = 6, count: StemCount = 100
) -> list[stems.Stem]:
    """The most useful stems."""
    return await STUDY_POOL.run(lambda: chosen().stems(length, count))


@router.get("/stems/{stem}")
async def one_stem(stem: NameInPath, chosen: Chosen) -> stems.Stem:
    """The letters that make a word with it, and those words."""
    return await STUDY_POOL.run(lambda: chosen().stem(stem))


@router.get("/stems/{stem}/anamonic")
async def check_anamonic(
    stem: NameInPath,
    chosen: Chosen,
    site: CurrentSite,
    phrase: Annotated[str, Query(max_length=MAX_PHRASE_LENGTH)] = "",
) -> AnamonicSuggestions:
    """A phrase's missing and surplus letters, and words that would fit."""
    return await SLOW_POOL.run(
        lambda: site[StudyService].with_everyday_words(chosen()).compose(stem, phrase)
    )


@router.get("/corrections")
def published_corrections(_: Anyone) -> list[corrections.Correction]:
    """The changes between lists that the Scrabble FAQ records."""
    return list(corrections.published_corrections())


@router.post("/corrections/file", max_body_size=MAX_SHEET_BYTES, openapi_extra=FILE_BODY)
async def read_corrections(
    request: Request,
    response: Response,
    _: Owner,
    file: Annotated[str, Query(max_length=255)] = "changes",
    encoding: Annotated[str | None, Query(max_length=40, description="Such as cp1250.")] = None,
) -> list[corrections.Correction]:
    """The corrections in a file, as an edition's `changes`. The body is the file.

    `X-Notes` says how a file that is not Unicode was read, as a percent-encoded JSON list.
    """
    content = await request.body()
    name, notices = PurePath(file).stem, list[str]()
    with error_source(tidy(file)):
        found = await SLOW_POOL.run(
            lambda: corrections.read_corrections(content, name, encoding, notices)
        )
    response.headers["X-Notes"] = quote(json.dumps(notices), safe=' ",')
    return list(found)


@router.get("/comparison")
async def compare_lists(
    first: ListName, second: ListName, viewer: Anyone, site: CurrentSite
) -> Comparison:
    """The words that the second list adds and removes, and both sizes by length."""
    return await SLOW_POOL.run(lambda: site[StudyService].compare(viewer, first, second))


@router.post("/editions", status_code=201, max_body_size=MAX_SHEET_BYTES)
async def make_edition(asked: EditionCreate, _: Owner, site: CurrentSite) -> EditionResult:
    """Make a list from others, and install it."""
    made = await SLOW_POOL.run(lambda: site[StudyService].make_edition(asked))
    await SLOW_POOL.run(site.sync_files)
    return made


@router.get("/editions/{name}")
async def edition_recipe(name: NameInPath, _: Anyone) -> Edition:
    """How a list was made. One that came from a file has no steps."""
    lexicon = await STUDY_POOL.run(partial(word_lists.load_by_name, name))
    return Edition(name=lexicon.name, steps=await STUDY_POOL.run(lambda: lexicon.recipe))


@router.post("/editions/{name}/remake")
async def remake_edition(name: NameInPath, _: Owner, site: CurrentSite) -> EditionResult:
    """Follow its recipe again, with the lists that now have its sources' names."""
    made = await SLOW_POOL.run(lambda: site[StudyService].remake_edition(name))
    await SLOW_POOL.run(site.sync_files)
    return made


@router.get("/editions/{name}/file", **FILE_RESPONSE)
async def edition_file(
    name: NameInPath, _: Owner, form: Literal["txt", "kwg", "kbwg"] = "txt", mark: MaybeList = None
) -> Response:
    """A whole list, as text with any definitions, or as a word graph."""
    lexicon = Lexicon.load(word_lists.load_by_name(name).name)
    content = await SLOW_POOL.run(
        lambda: lexicon._export(f".{form}", word_lists.load_by_name(mark) if mark else None)
    )
    return download(content, f"{lexicon.name}.{form}", "application/octet-stream")
