"""The API for searching word lists, and for making and comparing editions of them."""

from pathlib import PurePath
from typing import Annotated, Literal

from fastapi import Query, Request, Response

from tilewright.errors import error_source
from tilewright.files.text import tidy
from tilewright.lexicon import corrections
from tilewright.lexicon.comparison import Comparison
from tilewright.lexicon.lexicon import Lexicon
from tilewright.sheets.sheet import MAX_SHEET_BYTES
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.engine_pool.tasks import FORM_LABELS
from tilewright.site.core.web.auth import Anyone, CurrentSite, Owner
from tilewright.site.core.web.notes_header import set_notes_header
from tilewright.site.core.web.routing import (
    FILE_BODY,
    FILE_RESPONSE,
    NameInPath,
    Offset,
    api_router,
    download,
)
from tilewright.site.core.web.sheet_options import EncodingQuery
from tilewright.site.core.web.thread_pools import SLOW_POOL, STUDY_POOL
from tilewright.site.study.dependencies import FileName, OptionalListName, WordsLoader
from tilewright.site.study.service import StudyService
from tilewright.site.words import editions
from tilewright.site.words.schemas import (
    EditionCreate,
    EditionRead,
    EditionResult,
    WordSearchResult,
)
from tilewright.study import word_sheets
from tilewright.study.anamonics import MAX_PHRASE_LENGTH, AnamonicSuggestions
from tilewright.study.query import MAX_QUERY_LENGTH
from tilewright.study.search import SortOrder
from tilewright.study.stems import MAX_STEM_LENGTH, MIN_STEM_LENGTH, Stem
from tilewright.study.word_details import WordDetails
from tilewright.wording import option_labels

router = api_router("Words", "/words")
ListName = Annotated[str, Query(max_length=100)]
SearchQuery = Annotated[
    str, Query(max_length=MAX_QUERY_LENGTH, description="A search, such as length:7 includes:Q.")
]
StemLength = Annotated[int, Query(ge=MIN_STEM_LENGTH, le=MAX_STEM_LENGTH)]
WordCount = Annotated[int, Query(ge=1, le=1000)]


@router.get("/search")
@STUDY_POOL.route
def search_words(
    q: SearchQuery,
    load_words: WordsLoader,
    sort: SortOrder = "length",
    offset: Offset = 0,
    count: WordCount = 200,
) -> WordSearchResult:
    """Find the words that meet every condition. An error gives its `start` and `end` in `q`."""
    words = load_words()
    hits = words._find(q, sort)
    entries = words._entries(hits, offset, offset + count)
    return WordSearchResult(word_list=words.lexicon.name, total=len(hits.ids), words=entries)


@router.get("/search/file", **FILE_RESPONSE)
async def export_word_search(
    q: SearchQuery,
    load_words: WordsLoader,
    viewer: Anyone,
    site: CurrentSite,
    sort: SortOrder = "length",
    form: Literal["txt", "csv", "xlsx", "html"] = "txt",
) -> Response:
    """Download all the words that a search finds."""
    site.limits.spend(rate_limits.SLOW_WORD_REQUESTS, viewer)
    content = await SLOW_POOL.run(lambda: word_sheets.export_search(load_words(), q, sort, form))
    return download(content, f"words.{form}", word_sheets.MEDIA_TYPES[form])


@router.get("/about/{word}")
async def get_word_details(word: NameInPath, load_words: WordsLoader) -> WordDetails:
    """Get a word's anagrams, hooks, extensions and corrections. It need not be in the list."""
    return await STUDY_POOL.run(lambda: load_words().about(word))


@router.get("/stems")
async def list_stems(
    load_words: WordsLoader, length: StemLength = 6, count: WordCount = 100
) -> list[Stem]:
    """List the most useful stems of a length, the best first."""
    return await STUDY_POOL.run(lambda: load_words().stems(length, count))


@router.get("/stems/{stem}")
async def get_stem(stem: NameInPath, load_words: WordsLoader) -> Stem:
    """Get the letters that make a word with a stem, and those words."""
    return await STUDY_POOL.run(lambda: load_words().stem(stem))


@router.get("/stems/{stem}/anamonic")
async def check_anamonic(
    stem: NameInPath,
    load_words: WordsLoader,
    site: CurrentSite,
    phrase: Annotated[str, Query(max_length=MAX_PHRASE_LENGTH)] = "",
) -> AnamonicSuggestions:
    """Get a phrase's missing and surplus letters for a stem, and words that would fit it."""
    return await SLOW_POOL.run(lambda: site[StudyService].suggest_words(load_words(), stem, phrase))


@router.get("/corrections")
def list_published_corrections(_: Anyone) -> list[corrections.Correction]:
    """List the changes between word lists that the Scrabble FAQ records."""
    return list(corrections.published_corrections())


@router.post("/corrections/file", max_body_size=MAX_SHEET_BYTES, openapi_extra=FILE_BODY)
async def parse_corrections_file(
    request: Request,
    response: Response,
    _: Owner,
    file: FileName = "changes",
    encoding: EncodingQuery = None,
) -> list[corrections.Correction]:
    """Read a file of corrections, for use as an edition's `changes`. The body is the file.

    `X-Notes` says how a file that is not Unicode was read, as a percent-encoded JSON list.
    """
    content, name, notes = await request.body(), PurePath(file).stem, list[str]()
    with error_source(tidy(file)), option_labels(FORM_LABELS):
        found = await SLOW_POOL.run(
            lambda: corrections.read_corrections(content, name, encoding, notes)
        )
    set_notes_header(response, notes)
    return list(found)


@router.get("/comparison")
async def compare_word_lists(
    first: ListName, second: ListName, viewer: Anyone, site: CurrentSite
) -> Comparison:
    """Get the words that the second list adds and removes, and both lists' sizes by length."""
    site.limits.spend(rate_limits.SLOW_WORD_REQUESTS, viewer)
    return await SLOW_POOL.run(lambda: editions.compare_lists(site.pool, first, second))


@router.post("/editions", status_code=201, max_body_size=MAX_SHEET_BYTES)
async def create_edition(body: EditionCreate, _: Owner, site: CurrentSite) -> EditionResult:
    """Make a word list from other lists and corrections, and install it."""
    made = await SLOW_POOL.run(lambda: editions.create_edition(site.pool, body))
    await SLOW_POOL.run(site.sync_files)
    return made


@router.get("/editions/{name}")
@STUDY_POOL.route
def get_edition(name: NameInPath, _: Anyone) -> EditionRead:
    """Get the steps by which a word list was made. A list that came from a file has none."""
    lexicon = word_lists.load_by_name(name)
    return EditionRead(name=lexicon.name, steps=lexicon.recipe)


@router.post("/editions/{name}/remake")
async def remake_edition(name: NameInPath, _: Owner, site: CurrentSite) -> EditionResult:
    """Rebuild a word list by the steps that made it, from its source lists as they are now."""
    made = await SLOW_POOL.run(lambda: editions.remake_edition(site.pool, name))
    await SLOW_POOL.run(site.sync_files)
    return made


@router.get("/editions/{name}/file", **FILE_RESPONSE)
@SLOW_POOL.route
def export_edition(
    name: NameInPath,
    _: Owner,
    form: Literal["txt", "kwg", "kbwg"] = "txt",
    mark: OptionalListName = None,
) -> Response:
    """Download a whole word list, as text with any definitions or as a word graph."""
    lexicon = Lexicon.load(word_lists.load_by_name(name).name)
    content = lexicon._export(f".{form}", word_lists.load_by_name(mark) if mark else None)
    return download(content, f"{lexicon.name}.{form}", "application/octet-stream")
