"""Your cards and settings, and moving them in and out."""

from collections.abc import AsyncIterator, Callable
from typing import Annotated

from fastapi import Depends, Query, Request, Response
from pydantic import Field

from tilewright.site.core import rate_limits
from tilewright.site.core.schemas import Id, RequestModel, View
from tilewright.site.core.web.auth import CurrentSite, GuestOrMember
from tilewright.site.core.web.routing import (
    FILE_BODY,
    FILE_RESPONSE,
    Offset,
    PageSize,
    api_router,
    download,
)
from tilewright.site.core.web.thread_pools import SLOW_POOL, STUDY_POOL
from tilewright.site.study import cards, exporter, importer, progress
from tilewright.site.study.lessons import LessonSummary
from tilewright.site.study.service import StudyService
from tilewright.site.study.student import Student, StudySettings
from tilewright.site.study.word_sources import QuestionOrder, WordSource
from tilewright.study.questions import CardKind, QuestionKind
from tilewright.study.zyzzyva.cardbox import MAX_CARDBOX_BYTES

router = api_router("Study", "/study")
Text = Annotated[str, Query(max_length=100)]
FileName = Annotated[str, Query(max_length=255, description="The file's own name.")]
Encoding = Annotated[
    str | None, Query(max_length=40, description="Of a text file. It is worked out by default.")
]


class NewCards(WordSource):
    kind: CardKind
    order: QuestionOrder = "probability"


class SomeCards(RequestModel):
    kind: QuestionKind
    questions: Annotated[list[str], Field(max_length=1000)] = []  # noqa: RUF012


class CardsAside(SomeCards, WordSource):
    """These `questions`, or else those of the material."""


class SetAside(View):
    set_aside: int


class NewPuzzles(RequestModel):
    count: Annotated[int, Field(ge=1, le=50)] = 10


class ReviewedSeat(RequestModel):
    game: Id
    seat: Annotated[int, Field(ge=0, le=3)]
    words: Annotated[bool, Field(description="Also the best word at each mistake.")] = False


async def _student(person: GuestOrMember, site: CurrentSite) -> Callable[[], Student]:
    return lambda: site[StudyService].student(person)


async def _busy_student(
    person: GuestOrMember, site: CurrentSite
) -> AsyncIterator[Callable[[], Student]]:
    """For work that may take seconds, of which each may have only a little under way."""
    site.limits.spend(rate_limits.BULK_WORDS, person)
    with site.limits.holding(rate_limits.BULK_AT_ONCE, person):
        yield lambda: site[StudyService].student(person)


Own = Annotated[Callable[[], Student], Depends(_student)]
Busy = Annotated[Callable[[], Student], Depends(_busy_student, scope="function")]


@router.get("/settings")
async def study_settings(own: Own) -> StudySettings:
    """Your word list, and how your cards are scheduled."""
    return await STUDY_POOL.run(lambda: own().settings)


@router.put("/settings")
async def change_study_settings(asked: StudySettings, own: Busy) -> StudySettings:
    """Change them. Every card keeps its history."""
    return await SLOW_POOL.run(lambda: own().configure(asked))


@router.get("/progress")
async def study_progress(
    own: Own,
    offset: Annotated[
        int | None, Query(ge=-1440, le=1440, description="Minutes ahead of UTC.")
    ] = None,
) -> progress.StudyProgress:
    """What is due, and how the last 30 days went."""
    return await STUDY_POOL.run(lambda: progress.load_progress(own(), offset))


@router.get("/cards")
async def list_cards(
    own: Own,
    kind: QuestionKind | None = None,
    letters: Text = "",
    order: progress.CardOrder = "due",
    offset: Offset = 0,
    count: PageSize = 50,
) -> progress.CardPage:
    """Your cards, with their history. The order `games` lists only those from your games."""
    return await STUDY_POOL.run(
        lambda: progress.list_cards(own(), kind, letters, order, offset, count)
    )


@router.post("/cards")
async def add_cards(asked: NewCards, own: Busy) -> cards.CardsAdded:
    """Make cards from a search, a saved list or the top stems."""
    return await SLOW_POOL.run(lambda: cards.add_cards(own(), asked.kind, asked, asked.order))


@router.post("/cards/set-aside")
async def set_cards_aside(asked: CardsAside, own: Busy) -> SetAside:
    """Take cards out of the schedule. Adding them again brings them back with their history."""
    if asked.questions:
        return SetAside(
            set_aside=await SLOW_POOL.run(
                lambda: cards.set_aside(own(), asked.kind, asked.questions)
            )
        )
    return SetAside(
        set_aside=await SLOW_POOL.run(lambda: cards.set_aside_words(own(), asked.kind, asked))
    )


@router.post("/cards/take-up")
async def take_cards_up(asked: SomeCards, own: Own) -> cards.CardsAdded:
    """Put cards that were set aside back in the schedule, due at once."""
    return await STUDY_POOL.run(lambda: cards.restore_cards(own(), asked.kind, asked.questions))


@router.post("/puzzles")
async def add_puzzles(
    asked: NewPuzzles, person: GuestOrMember, site: CurrentSite
) -> cards.CardsAdded:
    """Add positions from self-play in which one move stands out."""
    return await SLOW_POOL.run(lambda: site[StudyService].add_puzzles(person, asked.count))


@router.post("/lessons")
async def learn_from_game(
    asked: ReviewedSeat, person: GuestOrMember, site: CurrentSite
) -> LessonSummary:
    """Make cards of one side's missed bingos, phonies and worst turns in a reviewed game."""
    return await SLOW_POOL.run(
        lambda: site[StudyService].learn(person, asked.game, asked.seat, words=asked.words)
    )


@router.post("/import", max_body_size=MAX_CARDBOX_BYTES, openapi_extra=FILE_BODY)
async def import_studies(
    request: Request,
    own: Busy,
    file: FileName = "",
    kind: CardKind | None = None,
    encoding: Encoding = None,
) -> importer.StudyImportResult:
    """Take in an export, or Zyzzyva's cardbox, list, search or quiz. The body is the file."""
    content = await request.body()
    return await SLOW_POOL.run(lambda: importer.import_file(own(), content, file, kind, encoding))


@router.get("/export", **FILE_RESPONSE)
async def export_studies(own: Busy) -> Response:
    """All of your cards, answers, lists, anamonics and settings, as a ZIP."""
    return download(
        await SLOW_POOL.run(lambda: exporter.export_study(own())), "my-words.zip", "application/zip"
    )
