"""The FastAPI dependencies that give a route the caller's studies, or a word list to search."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Annotated, Concatenate, ParamSpec, TypeVar

from fastapi import Depends, Query

from tilewright.site.core import rate_limits
from tilewright.site.core.engine_pool.tasks import FORM_LABELS
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.thread_pools import SLOW_POOL, STUDY_POOL
from tilewright.site.study.service import StudyService
from tilewright.site.study.student import Student
from tilewright.study.words import Words
from tilewright.wording import option_labels

P = ParamSpec("P")
T = TypeVar("T")
OptionalListName = Annotated[str | None, Query(max_length=100)]
FileName = Annotated[str, Query(max_length=255, description="The name of the uploaded file.")]


@dataclass(frozen=True)
class StudentRunner:
    """Calls a function on a worker thread, with the caller's `Student` as its first argument."""

    load_student: Callable[[], Student]
    is_slow: bool = False

    async def __call__(
        self, function: Callable[Concatenate[Student, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def work() -> T:
            with option_labels(FORM_LABELS):
                return function(self.load_student(), *args, **kwargs)

        return await SLOW_POOL.run(work) if self.is_slow else await STUDY_POOL.run(work)


async def _quick_runner(person: GuestOrMember, site: CurrentSite) -> StudentRunner:
    return StudentRunner(lambda: site[StudyService].load_student(person))


async def _bulk_runner(person: GuestOrMember, site: CurrentSite) -> AsyncIterator[StudentRunner]:
    """Limit how often a person starts work that may take seconds, and how much runs at once."""
    site.limits.spend(rate_limits.SLOW_WORD_REQUESTS, person)
    with site.limits.holding(rate_limits.BULK_AT_ONCE, person):
        yield StudentRunner(lambda: site[StudyService].load_student(person), is_slow=True)


async def _words_loader(
    viewer: Anyone,
    site: CurrentSite,
    word_list: OptionalListName = None,
    mark: OptionalListName = None,
) -> Callable[[], Words]:
    """Return a loader to call on a worker thread, since loading a list may build its index."""
    return lambda: site[StudyService].load_words(viewer, word_list, mark)


QuickRunner = Annotated[StudentRunner, Depends(_quick_runner)]
BulkRunner = Annotated[StudentRunner, Depends(_bulk_runner, scope="function")]
WordsLoader = Annotated[Callable[[], Words], Depends(_words_loader)]
