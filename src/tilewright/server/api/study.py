"""Your cards, quizzes, lists and anamonics."""

from collections.abc import AsyncIterator, Callable
from typing import Annotated

from fastapi import Depends, Path, Query, Request, Response
from pydantic import Field

from tilewright.errors import MalformedError, located
from tilewright.files.text import tidy
from tilewright.server.api.common import (
    A_FILE,
    Count,
    Name,
    Offset,
    api_router,
    at_the_books,
    download,
    slowly,
)
from tilewright.server.api.words import A_DOWNLOAD, Chosen
from tilewright.server.askers import Somebody, TheSite
from tilewright.services import limits
from tilewright.services.shapes import Asked, Id, Label, View
from tilewright.services.study import answering, cards, lists, phrases, progress, quizzes, transfer
from tilewright.services.study.lessons import Learned
from tilewright.services.study.material import Material, Order
from tilewright.services.study.quiz_shapes import QuizPlan, QuizSummary, QuizView
from tilewright.services.study.student import Student, StudySettings
from tilewright.study import saved
from tilewright.study.anamonics import LONGEST_PHRASE
from tilewright.study.cardbox import LARGEST_CARDBOX
from tilewright.study.query import LONGEST_QUERY
from tilewright.study.questions import CardKind, Kind

router = api_router("Study", "/study")
QuizId = Annotated[str, Path(max_length=40)]
Text = Annotated[str, Query(max_length=100)]
FileName = Annotated[str, Query(max_length=255, description="The file's own name.")]


class NewCards(Material):
    kind: CardKind
    order: Order = "probability"


class SomeCards(Asked):
    kind: Kind
    questions: Annotated[list[str], Field(max_length=1000)] = []  # noqa: RUF012


class CardsAside(SomeCards, Material):
    """These `questions`, or else those of the material."""


class SetAside(View):
    set_aside: int


class NewPuzzles(Asked):
    count: Annotated[int, Field(ge=1, le=50)] = 10


class ReviewedSeat(Asked):
    game: Id
    seat: Annotated[int, Field(ge=0, le=3)]


class QuizStep(Asked):
    number: Annotated[int, Field(ge=0, le=10**9, description="Of the question that you see.")]


class QuizGuess(QuizStep):
    text: Annotated[str, Field(max_length=4000)]


class QuizMark(QuizStep):
    right: bool


class NewList(Asked):
    """What a `query` finds, or these `words`."""

    name: Label
    query: Annotated[str | None, Field(max_length=LONGEST_QUERY)] = None
    words: Annotated[str | None, Field(max_length=400_000)] = None
    word_list: Label | None = None
    replace: bool = False


class ListSaved(View):
    saved: lists.SavedList
    notes: list[str]


class Phrase(Asked):
    phrase: Annotated[str, Field(max_length=LONGEST_PHRASE)]


async def _student(person: Somebody, site: TheSite) -> Callable[[], Student]:
    return lambda: site.studies.student(person)


async def _busy_student(person: Somebody, site: TheSite) -> AsyncIterator[Callable[[], Student]]:
    """For work that may take seconds, of which each may have only a little under way."""
    site.limits.spend(limits.BULK_WORDS, person)
    with site.limits.holding(limits.BULK_AT_ONCE, person):
        yield lambda: site.studies.student(person)


Own = Annotated[Callable[[], Student], Depends(_student)]
Busy = Annotated[Callable[[], Student], Depends(_busy_student, scope="function")]


@router.get("/settings")
async def study_settings(own: Own) -> StudySettings:
    """Your word list, and how your cards are scheduled."""
    return await at_the_books(lambda: own().settings)


@router.put("/settings")
async def change_study_settings(asked: StudySettings, own: Busy) -> StudySettings:
    """Change them. Every card keeps its history."""
    return await slowly(lambda: own().configure(asked))


@router.get("/progress")
async def study_progress(
    own: Own,
    offset: Annotated[
        int | None, Query(ge=-1440, le=1440, description="Minutes ahead of UTC.")
    ] = None,
) -> progress.Progress:
    """What is due, and how the last 30 days went."""
    return await at_the_books(lambda: progress.progress_of(own(), offset))


@router.get("/cards")
async def list_cards(
    own: Own,
    kind: Kind | None = None,
    letters: Text = "",
    order: progress.CardOrder = "due",
    offset: Offset = 0,
    count: Count = 50,
) -> progress.CardPage:
    """Your cards, with their history. The order `games` lists only those from your games."""
    return await at_the_books(
        lambda: progress.card_page(own(), kind, letters, order, offset, count)
    )


@router.post("/cards")
async def add_cards(asked: NewCards, own: Busy) -> cards.Added:
    """Make cards from a search, a saved list or the top stems."""
    return await slowly(lambda: cards.add(own(), asked.kind, asked, asked.order))


@router.post("/cards/set-aside")
async def set_cards_aside(asked: CardsAside, own: Busy) -> SetAside:
    """Take cards out of the schedule. Adding them again brings them back with their history."""
    if asked.questions:
        return SetAside(
            set_aside=await slowly(lambda: cards.set_aside(own(), asked.kind, asked.questions))
        )
    return SetAside(set_aside=await slowly(lambda: cards.set_aside_all(own(), asked.kind, asked)))


@router.post("/cards/take-up")
async def take_cards_up(asked: SomeCards, own: Own) -> cards.Added:
    """Put cards that were set aside back in the schedule, due at once."""
    return await at_the_books(lambda: cards.take_up(own(), asked.kind, asked.questions))


@router.post("/puzzles")
async def add_puzzles(asked: NewPuzzles, person: Somebody, site: TheSite) -> cards.Added:
    """Add positions from self-play in which one move stands out."""
    return await slowly(lambda: site.studies.add_puzzles(person, asked.count))


@router.post("/lessons")
async def learn_from_game(asked: ReviewedSeat, person: Somebody, site: TheSite) -> Learned:
    """Make cards of one side's missed bingos, phonies and worst turns in a reviewed game."""
    return await slowly(lambda: site.studies.learn(person, asked.game, asked.seat))


@router.get("/quizzes")
async def list_quizzes(own: Own) -> list[QuizSummary]:
    """Your quizzes, the latest used first."""
    return await at_the_books(lambda: quizzes.listed(own()))


@router.post("/quizzes", status_code=201)
async def start_quiz(asked: QuizPlan, own: Busy) -> QuizView:
    """Start one, and get its first question."""
    return await slowly(lambda: quizzes.start(own(), asked))


@router.get("/quizzes/{quiz}")
async def view_quiz(quiz: QuizId, own: Own) -> QuizView:
    """Where it stands."""
    return await at_the_books(lambda: quizzes.view(own(), quiz))


@router.delete("/quizzes/{quiz}", status_code=204)
async def delete_quiz(quiz: QuizId, own: Own) -> None:
    """Delete it. Its answers are kept."""
    await at_the_books(lambda: quizzes.remove(own(), quiz))


@router.post("/quizzes/{quiz}/guess")
async def guess_in_quiz(quiz: QuizId, asked: QuizGuess, own: Own) -> QuizView:
    """One answer or several; for a puzzle, a move."""
    return await at_the_books(lambda: answering.guess(own(), quiz, asked.number, asked.text))


@router.post("/quizzes/{quiz}/reveal")
async def reveal_in_quiz(quiz: QuizId, asked: QuizStep, own: Own) -> QuizView:
    """Give up, say that there are no more, or turn a flashcard over."""
    return await at_the_books(lambda: answering.reveal(own(), quiz, asked.number))


@router.post("/quizzes/{quiz}/mark")
async def mark_in_quiz(quiz: QuizId, asked: QuizMark, own: Own) -> QuizView:
    """Mark a flashcard, or overrule the verdict on this question."""
    return await at_the_books(lambda: answering.mark(own(), quiz, asked.number, right=asked.right))


@router.post("/quizzes/{quiz}/next")
async def next_in_quiz(quiz: QuizId, asked: QuizStep, own: Own) -> QuizView:
    """Go on from a question that has its verdict. Sent twice, it goes on once."""
    return await at_the_books(lambda: answering.go_on(own(), quiz, asked.number))


@router.get("/lists")
async def saved_lists(own: Own) -> list[lists.SavedList]:
    """The lists that you have saved. Search one with list:NAME."""
    return await at_the_books(lambda: lists.listed(own()))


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
            found = saved.checked_words(asked.words or "", words.lexicon._tiles)
        kept = lists.save(student, asked.name, found, asked.query or "", replace=asked.replace)
        return ListSaved(saved=kept, notes=lists.notes_on(found, words))

    return await slowly(work)


@router.post("/lists/file", status_code=201, max_body_size=saved.LARGEST_LIST, openapi_extra=A_FILE)
async def import_list(
    request: Request, own: Busy, name: Text, file: FileName = "", replace: bool = False
) -> ListSaved:
    """Save the words of a text, CSV or XLSX file. The body is the file."""
    content = await request.body()

    def work() -> ListSaved:
        student = own()
        with located(tidy(file) or None):
            found, notes = saved.words_in(content, file, student.words.lexicon._tiles)
        kept = lists.save(student, name, found, file, replace=replace)
        return ListSaved(saved=kept, notes=notes + lists.notes_on(found, student.words))

    return await slowly(work)


@router.get("/lists/file", **A_DOWNLOAD)
async def export_saved_list(own: Busy, name: Text) -> Response:
    """A saved list as text, with any of its words that the word list lacks."""
    return download(
        await slowly(lambda: lists.text_of(own(), name)), f"{tidy(name)}.txt", "text/plain"
    )


@router.delete("/lists", status_code=204)
async def delete_list(own: Own, name: Text) -> None:
    """Delete a saved list."""
    await at_the_books(lambda: lists.remove(own(), name))


@router.get("/anamonics")
async def saved_anamonics(own: Own, chosen: Chosen) -> list[phrases.SavedPhrase]:
    """Your phrases, each checked against the word list as it is now."""
    return await at_the_books(lambda: phrases.listed(own(), chosen()))


@router.put("/anamonics/{stem}")
async def save_anamonic(stem: Name, asked: Phrase, own: Own, chosen: Chosen) -> phrases.SavedPhrase:
    """Save your phrase for a stem."""
    return await at_the_books(lambda: phrases.save(own(), chosen(), stem, asked.phrase))


@router.delete("/anamonics/{stem}", status_code=204)
async def delete_anamonic(stem: Name, own: Own, chosen: Chosen) -> None:
    """Delete it."""
    await at_the_books(lambda: phrases.remove(own(), chosen(), stem))


@router.post("/import", max_body_size=LARGEST_CARDBOX, openapi_extra=A_FILE)
async def import_studies(
    request: Request, own: Busy, file: FileName = "", kind: CardKind | None = None
) -> transfer.Imported:
    """Take in a Zyzzyva cardbox, or an export. The body is the file. A repeat adds nothing."""
    content = await request.body()
    return await slowly(lambda: transfer.take_in(own(), content, file, kind))


@router.get("/export", **A_DOWNLOAD)
async def export_studies(own: Busy) -> Response:
    """All of your cards, answers, lists, anamonics and settings, as a ZIP."""
    return download(await slowly(lambda: transfer.export(own())), "my-words.zip", "application/zip")
