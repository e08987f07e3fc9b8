"""Your saved lists and anamonics."""

from typing import Annotated

from fastapi import Request, Response
from pydantic import Field

from tilewright.errors import MalformedError, error_source
from tilewright.files.text import tidy
from tilewright.site.core.schemas import Label, RequestModel, View
from tilewright.site.core.web.routing import (
    FILE_BODY,
    FILE_RESPONSE,
    NameInPath,
    api_router,
    download,
)
from tilewright.site.core.web.thread_pools import SLOW_POOL, STUDY_POOL
from tilewright.site.study import anamonics
from tilewright.site.study import saved_lists as lists
from tilewright.site.study.api import Busy, Encoding, FileName, Own, Text
from tilewright.site.words.api import Chosen
from tilewright.study import list_reader
from tilewright.study.anamonics import MAX_PHRASE_LENGTH
from tilewright.study.query import MAX_QUERY_LENGTH

router = api_router("Study", "/study")


class NewList(RequestModel):
    """What a `query` finds, or these `words`."""

    name: Label
    query: Annotated[str | None, Field(max_length=MAX_QUERY_LENGTH)] = None
    words: Annotated[str | None, Field(max_length=400_000)] = None
    word_list: Label | None = None
    replace: bool = False


class ListSaved(View):
    saved: lists.SavedListRead
    notes: list[str]


class Phrase(RequestModel):
    phrase: Annotated[str, Field(max_length=MAX_PHRASE_LENGTH)]


@router.get("/lists")
async def saved_lists(own: Own) -> list[lists.SavedListRead]:
    """The lists that you have saved. Search one with list:NAME."""
    return await STUDY_POOL.run(lambda: lists.list_saved_lists(own()))


@router.post("/lists", status_code=201)
async def save_list(asked: NewList, own: Busy) -> ListSaved:
    """Save what a search finds, or some words."""
    if (asked.query is None) == (asked.words is None):
        raise MalformedError("give either a query or words")

    def work() -> ListSaved:
        student = own()
        words = student.words_in(asked.word_list)
        if asked.query is not None:
            found = words.search(asked.query)
        else:
            found = list_reader.parse_typed_words(asked.words or "", words.lexicon._tiles)
        kept = lists.save_list(student, asked.name, found, asked.query or "", replace=asked.replace)
        return ListSaved(saved=kept, notes=lists.notes_on_unknown_words(found, words))

    return await SLOW_POOL.run(work)


@router.post(
    "/lists/file",
    status_code=201,
    max_body_size=list_reader.MAX_LIST_BYTES,
    openapi_extra=FILE_BODY,
)
async def import_list(
    request: Request,
    own: Busy,
    name: Text,
    file: FileName = "",
    replace: bool = False,
    encoding: Encoding = None,
) -> ListSaved:
    """Save the words of a text, CSV or XLSX file, or of a Zyzzyva search. The body is the file."""
    content = await request.body()

    def work() -> ListSaved:
        student = own()
        with error_source(tidy(file) or None):
            found, notes, search = list_reader.parse_saved_list(
                content, file, student.words._index, student.words._sources, encoding
            )
        kept = lists.save_list(student, name, found, search or file, replace=replace)
        return ListSaved(
            saved=kept, notes=notes + lists.notes_on_unknown_words(found, student.words)
        )

    return await SLOW_POOL.run(work)


@router.get("/lists/file", **FILE_RESPONSE)
async def export_saved_list(own: Busy, name: Text) -> Response:
    """A saved list as text, with any of its words that the word list lacks."""
    return download(
        await SLOW_POOL.run(lambda: lists.text_of(own(), name)), f"{tidy(name)}.txt", "text/plain"
    )


@router.delete("/lists", status_code=204)
async def delete_list(own: Own, name: Text) -> None:
    """Delete a saved list."""
    await STUDY_POOL.run(lambda: lists.delete_list(own(), name))


@router.get("/anamonics")
async def saved_anamonics(own: Own, chosen: Chosen) -> list[anamonics.AnamonicRead]:
    """Your phrases, each checked against the word list as it is now."""
    return await STUDY_POOL.run(lambda: anamonics.list_anamonics(own(), chosen()))


@router.put("/anamonics/{stem}")
async def save_anamonic(
    stem: NameInPath, asked: Phrase, own: Own, chosen: Chosen
) -> anamonics.AnamonicRead:
    """Save your phrase for a stem."""
    return await STUDY_POOL.run(
        lambda: anamonics.save_anamonic(own(), chosen(), stem, asked.phrase)
    )


@router.delete("/anamonics/{stem}", status_code=204)
async def delete_anamonic(stem: NameInPath, own: Own, chosen: Chosen) -> None:
    """Delete it."""
    await STUDY_POOL.run(lambda: anamonics.delete_anamonic(own(), chosen(), stem))
