"""The live route, on a small server of its own."""

import json
import threading
from contextlib import ExitStack

import pytest
import uvicorn
from starlette.applications import Starlette
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness import free_port
from svmviz.core.fitting import Workspace
from svmviz.core.model import Model
from svmviz.data.generated import generate
from svmviz.ui.cache import CACHE, VisitorCache
from svmviz.ui.live import Live
from tests.protocol.test_answer import GOOD


@pytest.fixture
def open_socket():
    port, done = free_port(), threading.Event()
    app = Starlette(routes=Live(max_connections=3).routes())
    server = uvicorn.Server(uvicorn.Config(app, "127.0.0.1", port, log_level="error"))
    thread = threading.Thread(target=server.run)
    thread.start()
    while not server.started and thread.is_alive():
        done.wait(0.02)
    with ExitStack() as stack:

        def open_one(path="", origin=f"http://127.0.0.1:{port}"):
            address = f"ws://127.0.0.1:{port}{path}/svmviz-live"
            return stack.enter_context(connect(address, origin=origin, proxy=None))

        yield open_one
    server.should_exit = True
    thread.join()


def margin(socket):
    socket.send(json.dumps(GOOD))
    return json.loads(socket.recv(60))["frame"]["margin"]


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "http://other.invalid"])
def test_only_the_own_page_is_let_in(open_socket, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(origin=origin)


def test_a_bad_message_harms_neither_its_sender_nor_another(open_socket):
    careless, other = open_socket(), open_socket("/course/svm")
    for message in ("{", b"bytes", json.dumps(GOOD | {"data": None})):
        careless.send(message)
        assert "error" in json.loads(careless.recv(60))
    assert margin(careless) == margin(other) == pytest.approx(3)


def test_connections_are_limited_and_a_closed_one_frees_its_place_and_memory(open_socket):
    before = CACHE.nbytes
    sockets = [open_socket() for _ in range(3)]
    with pytest.raises(InvalidStatus):
        open_socket()
    assert margin(sockets[0]) == pytest.approx(3)
    assert CACHE.nbytes > before
    sockets[0].close()
    assert margin(sockets[1]) == pytest.approx(3)
    sockets[1].close()
    sockets[2].send("{")
    sockets[2].recv(60)
    assert CACHE.nbytes <= before
    open_socket()


def test_others_are_answered_while_one_fit_is_stuck(open_socket, monkeypatch):
    started, release, fit = threading.Event(), threading.Event(), Workspace.fit

    def stuck_under_rbf(self, X, y, model):
        if model.kernel == "rbf":
            started.set()
            release.wait(120)
        return fit(self, X, y, model)

    monkeypatch.setattr(Workspace, "fit", stuck_under_rbf)
    slow, quick = open_socket(), open_socket()
    slow.send(json.dumps(GOOD | {"settings": {"kernel": "rbf"}}))
    try:
        assert started.wait(60)
        assert margin(quick) == pytest.approx(3)
    finally:
        release.set()
    assert "frame" in json.loads(slow.recv(60))


def test_the_cache_drops_the_least_recently_used_to_keep_its_limit():
    one_gram = 200 * 200 * 8
    cache = VisitorCache(max_bytes=int(2.5 * one_gram))
    for visitor in "abac":
        with cache.lend(visitor) as known:
            known.workspaces["main"].fit(*generate("moons", 200), Model("rbf"))
    assert 2 * one_gram <= cache.nbytes <= 2.5 * one_gram
    assert [bool(cache.take(visitor).workspaces) for visitor in "abc"] == [True, False, True]
    assert cache.nbytes == 0
