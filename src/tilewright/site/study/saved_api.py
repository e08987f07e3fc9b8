"""The API for a player's saved lists and anamonics."""

from typing import Annotated

from fastapi import Query, Request, Response

from tilewright.files.text import tidy
from tilewright.site.core.web.routing import (
    FILE_BODY,
    FILE_RESPONSE,
    NameInPath,
    api_router,
    download,
)
from tilewright.site.core.web.sheet_options import EncodingQuery
from tilewright.site.study import anamonics, saved_lists, schemas
from tilewright.site.study.dependencies import BulkRunner, FileName, QuickRunner, WordsLoader
from tilewright.site.study.student import Student
from tilewright.study.list_reader import MAX_LIST_BYTES

router = api_router("Study", "/study")
SavedListName = Annotated[str, Query(max_length=100)]


@router.get("/lists")
async def list_saved_lists(run: QuickRunner) -> list[schemas.SavedListRead]:
    """List your saved lists. To see a list's words, search for list:NAME."""
    return await run(saved_lists.list_saved_lists)


@router.post("/lists", status_code=201)
async def create_saved_list(
    body: schemas.SavedListCreate, run: BulkRunner
) -> schemas.SavedListResult:
    """Save the words that a search finds, or the words that you give, as a list."""
    return await run(saved_lists.create_list, body)


@router.post("/lists/file", status_code=201, max_body_size=MAX_LIST_BYTES, openapi_extra=FILE_BODY)
async def upload_saved_list(
    request: Request,
    run: BulkRunner,
    name: SavedListName,
    file: FileName = "",
    replace: bool = False,
    encoding: EncodingQuery = None,
) -> schemas.SavedListResult:
    """Save the words of a text, CSV or XLSX file, or of a Zyzzyva search. The body is the file."""
    content = await request.body()
    return await run(saved_lists.upload_list, name, content, file, encoding, replace=replace)


@router.get("/lists/file", **FILE_RESPONSE)
async def export_saved_list(run: BulkRunner, name: SavedListName) -> Response:
    """Download a saved list as text, including any words that your word list lacks."""
    text = "\n".join(await run(Student.saved_words, name)) + "\n"
    return download(text.encode(), f"{tidy(name)}.txt", "text/plain")


@router.delete("/lists", status_code=204)
async def delete_saved_list(run: QuickRunner, name: SavedListName) -> None:
    """Delete a saved list."""
    await run(saved_lists.delete_list, name)


@router.get("/anamonics")
async def list_anamonics(run: QuickRunner, words: WordsLoader) -> list[schemas.AnamonicRead]:
    """List your anamonics, each checked against the word list as it is now."""
    return await run(lambda student: anamonics.list_anamonics(student, words()))


@router.put("/anamonics/{stem}")
async def save_anamonic(
    stem: NameInPath, body: schemas.AnamonicUpdate, run: QuickRunner, words: WordsLoader
) -> schemas.AnamonicRead:
    """Save your anamonic for a stem, replacing any earlier one."""
    return await run(lambda student: anamonics.save_anamonic(student, words(), stem, body.phrase))


@router.delete("/anamonics/{stem}", status_code=204)
async def delete_anamonic(stem: NameInPath, run: QuickRunner, words: WordsLoader) -> None:
    """Delete your anamonic for a stem."""
    await run(lambda student: anamonics.delete_anamonic(student, words(), stem))
