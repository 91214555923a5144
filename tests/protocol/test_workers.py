"""Which job gets a worker. Long jobs here never end, so one that waited for them would hang."""

import asyncio
import math
import threading
import time

import pytest

from svmviz.server.workers import SessionProxy, WorkerPool
from svmviz.server.workers.queue import SHORT, Job
from svmviz.server.workers.worker import WorkerLostError
from tests.form import Form
from tests.protocol.spinning import spin
from tests.protocol.test_route import until


@pytest.fixture
def pool():
    pool = WorkerPool(cores=1)
    pool.medium.budget = pool.batch.budget = 0.4
    pool.medium.size = pool.batch.size = pool.long.size = 1
    yield pool
    pool.close()


def start(pool, name, seconds, queue=None, function=spin, **known):
    job = Job(name, function, (seconds,), **known)
    return job, pool.submit(pool.run(job, queue or pool.short))


def form_on(session):
    return Form(lambda message: session.ask(message).result(60))


def test_a_file_waits_for_its_worker_and_forgetting_it_ends_that_process(pool):
    pool.batch.budget, session = 60, SessionProxy(pool)
    form = form_on(session).bring("x,z,y\n1,2,a\n3,4,b\n")
    [holder] = pool.batch.workers
    other, _ = start(pool, "other", 3 * SHORT, pool.batch)
    until(lambda: other.used > SHORT)
    pool.batch.size = 2
    assert form.set("Features", ["z"]).use()["X"] == [[2], [4]]
    assert len(form.sent) == 1
    pool.submit(forgotten(pool, "other")).result(60)
    session.ask('{"ask": "forget", "id": 2}').result(60)
    until(lambda: not holder.process.is_running())


async def forgotten(pool, name):
    pool.forget(name, *pool.queues)


def test_a_lost_worker_refuses_the_newest_request_alone(pool, monkeypatch):
    both_asked = threading.Event()

    async def lose(*_):
        await asyncio.to_thread(both_asked.wait)
        raise WorkerLostError

    monkeypatch.setattr(pool, "run", lose)
    session = SessionProxy(pool)
    older, newest = (session.ask(f'{{"ask": "pin", "id": {k}}}') for k in (1, 2))
    both_asked.set()
    assert older.result(60) is None
    assert "worker stopped" in newest.result(60)


def test_shorter_jobs_end_while_endless_ones_fill_every_queue_that_they_can(pool):
    endless = [start(pool, "a", math.inf), start(pool, "b", math.inf, pool.batch)]
    until(lambda: all(job.queue is pool.long for job, _ in endless))
    job, done = start(pool, "c", 0.3)
    assert (done.result(60), job.queue) == (0.3, pool.medium)
    assert "2 rows" in form_on(SessionProxy(pool)).bring("x,y\n1,2\n3,4\n").shown["about"]
    assert not any(done.done() for _, done in endless)


def test_in_the_last_queue_a_far_longer_job_gives_up_its_worker_and_is_not_lost(pool):
    longer, longer_done = start(pool, "a", 1.5, pool.long)
    until(lambda: longer.used)
    assert start(pool, "b", 0.01, pool.long, expected=0.01)[1].result(60) == 0.01
    assert not longer_done.done()
    assert longer_done.result(60) == 1.5


def test_a_job_that_the_machine_keeps_waiting_still_counts_as_short(pool):
    job, done = start(pool, "a", 3 * SHORT, function=time.sleep)
    done.result(60)
    assert job.queue is pool.short


def test_of_the_jobs_that_wait_the_shortest_goes_first_unless_another_has_waited_long(pool):
    _, first = start(pool, "first", 600, function=time.sleep)
    order, now = [], time.monotonic()
    for name, expected, arrived in (("longer", 0.2, 0), ("shorter", 0.01, 0.1), ("old", 0.2, -60)):
        _, done = start(pool, name, 0, expected=expected, arrived=now + arrived)
        done.add_done_callback(lambda _, name=name: order.append(name))
    until(lambda: len(pool.short.waiting) == 3)
    first.cancel()
    until(lambda: len(order) == 3)
    assert order == ["old", "shorter", "longer"]
