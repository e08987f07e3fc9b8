import os
from contextlib import closing

import engine_tasks as tasks
import pytest
from serving import eventually

from tilewright.errors import IllegalError
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.errors import EngineError


@pytest.fixture(scope="module")
def pool():
    with closing(EnginePool()) as made:
        yield made


DATABASES = ["sqlite"]  # it uses none


def run(pool, task, urgency=Priority.ROBOT, **more):
    return pool.submit(EngineJob(task, urgency, **more)).result(60)


def test_a_refusal_comes_back_as_it_is_and_the_process_goes_on(pool):
    before = run(pool, tasks.process_id)
    with pytest.raises(IllegalError, match="not so"):
        run(pool, tasks.refuse)
    assert run(pool, tasks.process_id) == before != os.getpid()


@pytest.mark.parametrize(("task", "cause"), [(tasks.die, "unexpectedly"), (tasks.hoard, "200 MB")])
def test_a_process_that_dies_or_overruns_its_memory_is_replaced(pool, task, cause):
    before = run(pool, tasks.process_id)
    with pytest.raises(EngineError, match=cause):
        run(pool, task, megabytes=200)
    assert run(pool, tasks.process_id) != before


def test_a_robot_moves_however_many_searches_wait_and_goes_before_quick_questions(pool):
    searches = [EngineJob(tasks.until_stopped, Priority.SEARCH) for _ in range(8)]
    blocker, order = EngineJob(tasks.until_stopped, Priority.QUICK), []
    for job in searches:
        pool.submit(job)
    assert run(pool, tasks.process_id)
    eventually(lambda: len(pool._waiting) == len(searches) + 1 - len(pool._lanes))
    eventually(pool.submit(blocker).running)
    for urgency in (Priority.QUICK, Priority.ROBOT):
        pool.submit(EngineJob(tasks.process_id, urgency)).add_done_callback(
            lambda _, x=urgency: order.append(x)
        )
    blocker.stop.set()
    assert eventually(lambda: len(order) == 2 and order) == [Priority.ROBOT, Priority.QUICK]
    for job in searches:
        job.stop.set()
    assert all(job.result.result(60) for job in searches)
