import os
from contextlib import closing

import engine_tasks as tasks
import pytest
from serving import eventually

from tilewright.errors import IllegalError
from tilewright.site.core.engine_pool.pool import Job, Pool, Urgency
from tilewright.site.core.errors import EngineError


@pytest.fixture(scope="module")
def pool():
    with closing(Pool()) as made:
        yield made


DATABASES = ["sqlite"]  # it uses none


def run(pool, task, urgency=Urgency.ROBOT, **more):
    return pool.submit(Job(task, urgency, **more)).result(60)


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
    searches = [Job(tasks.until_stopped, Urgency.SEARCH) for _ in range(8)]
    blocker, order = Job(tasks.until_stopped, Urgency.QUICK), []
    for job in searches:
        pool.submit(job)
    assert run(pool, tasks.process_id)
    eventually(lambda: len(pool._waiting) == len(searches) + 1 - len(pool._lanes))
    eventually(pool.submit(blocker).running)
    for urgency in (Urgency.QUICK, Urgency.ROBOT):
        pool.submit(Job(tasks.process_id, urgency)).add_done_callback(
            lambda _, x=urgency: order.append(x)
        )
    blocker.stop.set()
    assert eventually(lambda: len(order) == 2 and order) == [Urgency.ROBOT, Urgency.QUICK]
    for job in searches:
        job.stop.set()
    assert all(job.result.result(60) for job in searches)
