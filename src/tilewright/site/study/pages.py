"""The pages for a player's progress, cards, saved lists and quizzes."""

from fastapi import APIRouter, Request, Response

from tilewright.reports.rendering import render_page
from tilewright.sheets.cells import try_parse_int
from tilewright.site.core import word_lists
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.rendering import render
from tilewright.site.core.web.thread_pools import STUDY_POOL
from tilewright.site.study import anamonics, progress, quizzes
from tilewright.site.study.schemas import StudySettings
from tilewright.site.study.service import StudyService
from tilewright.site.study.student import Student
from tilewright.study.questions import KIND_TITLES, PRESET_SEARCHES

router = APIRouter(include_in_schema=False)
_MAX_UTC_OFFSET_MINUTES = 1440


@router.get("/study")
@STUDY_POOL.route
def study_page(request: Request, me: Anyone, site: CurrentSite) -> Response:
    values: dict[str, object] = {"settings": StudySettings(), "decks": [], "quizzes": []}
    values |= {"broken": [], "charts": "", "word_list": word_lists.load_by_name(None).name}
    if me:
        offset = try_parse_int(request.cookies.get("offset", ""))
        values = _overview(site[StudyService].load_student(me), offset)
    values |= {"installed": word_lists.list_installed(), "presets": list(PRESET_SEARCHES.items())}
    return render(request, "study/study.html", me, 200, **values)


@router.get("/study/cards")
def cards_page(request: Request, me: Anyone) -> Response:
    return render(request, "study/cards.html", me, kinds=KIND_TITLES)


@router.get("/study/lists")
def saved_lists_page(request: Request, me: Anyone) -> Response:
    return render(request, "study/lists.html", me)


@router.get("/study/quizzes/{quiz}")
@STUDY_POOL.route
def quiz_page(quiz: str, request: Request, me: GuestOrMember, site: CurrentSite) -> Response:
    student = site[StudyService].load_student(me)
    language = quizzes.words_for_quiz(student, quiz).lexicon._alphabet.language
    view = quizzes.get_quiz(student, quiz)
    template = "study/puzzles.html" if view.on_board and view.question else "study/quiz.html"
    return render(request, template, me, quiz=view, language=language)


def _overview(student: Student, utc_offset: int | None) -> dict[str, object]:
    """Return the template values for a player's progress, unfinished quizzes and anamonics."""
    is_valid = abs(utc_offset or 0) <= _MAX_UTC_OFFSET_MINUTES
    summary = progress.load_progress(student, utc_offset if is_valid else None)
    charts, started = progress.progress_page(summary), quizzes.list_quizzes(student)
    phrases = anamonics.list_anamonics(student, student.words)
    return {
        "settings": student.settings,
        "decks": summary.decks,
        "quizzes": [quiz for quiz in started if not quiz.over and quiz.asked < (quiz.total or 0)],
        "broken": [phrase for phrase in phrases if not phrase.checked.holds],
        "charts": charts.sections and render_page(charts, "/words/"),
        "word_list": summary.word_list,
    }
