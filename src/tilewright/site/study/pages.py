"""The pages of a person's studies, and of the word judge."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from tilewright.errors import NotFoundError
from tilewright.reports.rendering import render_page
from tilewright.sheets.cells import try_parse_int
from tilewright.site.core import word_lists
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.rendering import render
from tilewright.site.core.web.thread_pools import STUDY_POOL
from tilewright.site.judge.middleware import is_locked_to, lock
from tilewright.site.judge.stations import JudgeStations, word_list_title
from tilewright.site.study import anamonics, progress, quizzes
from tilewright.site.study.quiz_schemas import QuizView
from tilewright.site.study.service import StudyService
from tilewright.site.study.student import StudySettings
from tilewright.study import judge_rules
from tilewright.study.presets import PRESET_SEARCHES
from tilewright.study.questions import QUESTION_KINDS

router = APIRouter(include_in_schema=False)
_A_DAY = 1440  # minutes


@router.get("/study")
async def study(request: Request, me: Anyone, site: CurrentSite) -> Response:
    def page() -> Response:
        values: dict[str, object] = {"settings": StudySettings(), "decks": [], "quizzes": []}
        values |= {"broken": [], "charts": "", "word_list": word_lists.load_by_name(None).name}
        if me:
            student, offset = (
                site[StudyService].student(me),
                try_parse_int(request.cookies.get("offset", "")),
            )
            made = progress.load_progress(student, offset if abs(offset or 0) <= _A_DAY else None)
            charts = progress.progress_page(made)
            values = {
                "settings": student.settings,
                "decks": made.decks,
                "quizzes": [
                    x
                    for x in quizzes.list_quizzes(student)
                    if not x.over and x.asked < (x.total or 0)
                ],
                "broken": [
                    x
                    for x in anamonics.list_anamonics(student, student.words)
                    if not x.checked.holds
                ],
                "charts": charts.sections and render_page(charts, "/words/"),
                "word_list": made.word_list,
            }
        values |= {
            "installed": word_lists.list_installed(),
            "presets": list(PRESET_SEARCHES.items()),
        }
        return render(request, "study/study.html", me, 200, **values)

    return await STUDY_POOL.run(page)


@router.get("/study/cards")
def cards(request: Request, me: Anyone) -> Response:
    return render(request, "study/cards.html", me, kinds=QUESTION_KINDS)


@router.get("/study/lists")
def saved_lists(request: Request, me: Anyone) -> Response:
    return render(request, "study/lists.html", me)


@router.get("/study/quizzes/{quiz}")
async def quiz_page(quiz: str, request: Request, me: GuestOrMember, site: CurrentSite) -> Response:
    def opened() -> tuple[QuizView, str]:
        student = site[StudyService].student(me)
        alphabet = quizzes.words_for_quiz(student, quiz).lexicon._alphabet
        return quizzes.get_quiz(student, quiz), alphabet.language

    view, language = await STUDY_POOL.run(opened)
    template = "puzzles" if view.on_board and view.question else "quiz"
    return render(request, f"study/{template}.html", me, quiz=view, language=language)


@router.get("/judge")
def judge(request: Request, me: Anyone) -> Response:
    return render(
        request,
        "judge/judge.html",
        me,
        installed=word_lists.list_installed(),
        title_of=word_list_title,
        closed="closed" in request.query_params,
        judging=judge_rules,
    )


@router.get("/judge/{station}")
def station_page(station: str, request: Request, me: Anyone, site: CurrentSite) -> Response:
    try:
        view = site[JudgeStations].view(station)
    except NotFoundError:  # it was closed from elsewhere, which also frees this browser
        response = RedirectResponse("/judge?closed")
        lock(response, site, None)
        return response
    # A stranger's link must not shut anyone out of their account, so they give the password first.
    is_strangers = me and not site[JudgeStations].is_opened_by(station, me)
    if view.locked and is_strangers and not is_locked_to(request, site, station):
        return render(request, "judge/station-join.html", me, station=view)
    page = render(
        request,
        "judge/station.html",
        me,
        station=view,
        title=word_list_title(view.word_list),
        judging=judge_rules,
        language=site[JudgeStations].alphabet(station).language,
    )
    if view.locked:
        lock(page, site, station)
    return page
