"""A room's rules, over the live route of a small server."""

import json
import socket
import threading
from contextlib import ExitStack

import pytest
import uvicorn
from starlette.applications import Starlette
from websockets.sync.client import connect

from benchmarks.harness import free_port
from svmviz.server.rooms import connection, registry, room
from svmviz.server.routes.live import Live
from svmviz.server.workers import WorkerPool
from tests.protocol.test_route import until


class Client:
    def __init__(self, connection):
        self.socket = connection

    def tell(self, kind, **parts):
        self.socket.send(json.dumps({"room": kind} | parts))

    def hear(self, kind, wanted=lambda news: True):
        while (news := json.loads(self.socket.recv(20)))["room"] != kind or not wanted(news):
            pass
        return news

    def open(self, **parts):
        self.tell("open", page="", **parts)
        opened = self.hear("opened")
        self.code, self.secret = opened["address"].removeprefix("r/"), opened["secret"]
        return self

    def join(self, code, token, **parts):
        self.tell("join", code=code, token=token, **parts)
        self.seat = self.hear("joined")["seat"]
        return self


@pytest.fixture(scope="module")
def pool():
    pool = WorkerPool(cores=1)
    yield pool
    pool.close()


@pytest.fixture
def client(pool, monkeypatch):
    monkeypatch.setattr(connection, "WRONG_CODE_WAIT", 0)
    port, rooms = free_port(), registry.Registry()
    live = Live(
        pool=lambda: pool, connection=lambda *given: connection.RoomConnection(*given, rooms)
    )
    config = uvicorn.Config(Starlette(routes=live.routes()), "127.0.0.1", port, log_level="error")
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run)
    thread.start()
    until(lambda: server.started)
    with ExitStack() as stack:
        address, origin = f"ws://127.0.0.1:{port}/svmviz-live", f"http://127.0.0.1:{port}"

        def new(**options):
            opening = connect(address, origin=origin, proxy=None, compression=None, **options)
            return Client(stack.enter_context(opening))

        new.port, new.restart = port, rooms.__init__
        yield new
    server.should_exit = True
    thread.join()


def test_only_the_holder_of_the_secret_drives_and_a_second_tab_takes_over(client):
    lecturer = client().open()
    student = client().join(lecturer.code, "a")
    for kind in ("close", "state", "activity", "document", "lock"):
        student.tell(kind)
        assert "Only the lecturer's tab" in student.hear("refused")["cause"]
    assert client().open(secret=lecturer.secret).code == lecturer.code
    lecturer.hear("moved")
    lecturer.tell("close")
    assert lecturer.hear("refused")["what"] == "close"
    student.tell("join", code="22222222", token="a")
    assert "No room" in student.hear("refused")["cause"]


def test_a_late_message_of_a_phones_old_socket_does_not_unseat_its_new_one(client):
    lecturer = client().open()
    old = client().join(lecturer.code, "a")
    new = client().join(lecturer.code, "a")
    old.hear("moved")
    old.tell("join", code=lecturer.code, token="a")
    assert json.loads(old.socket.recv(20))["room"] == "moved"
    lecturer.tell("close")
    assert json.loads(new.socket.recv(20))["room"] == "closed"


def test_a_new_tab_gets_its_browsers_room_only_while_that_is_open(client):
    first = client().open()
    student = client().join(first.code, "a")
    second = client().open(latest=first.secret)
    assert second.code == first.code
    second.tell("close")
    student.hear("closed")
    assert client().open(latest=first.secret).code != first.code


def test_after_a_restart_a_phone_has_its_own_seat_and_a_newcomer_has_nobodys(client):
    lecturer = client().open()
    absent, back = (client().join(lecturer.code, token).seat for token in "ab")
    client.restart()
    client().open(secret=lecturer.secret)
    assert client().join(lecturer.code, "new", seat=absent).seat not in (absent, back)
    assert client().join(lecturer.code, "b").seat == back


def test_a_socket_has_one_seat_and_an_address_has_many(client):
    lecturer = client().open()
    greedy = client().join(lecturer.code, "a")
    greedy.tell("join", code=lecturer.code, token="b")
    assert "one seat" in greedy.hear("refused")["cause"]
    greedy.open().tell("join", code=lecturer.code, token="b")
    assert "one seat" in greedy.hear("refused")["cause"]
    assert len({client().join(lecturer.code, token).seat for token in "abc"}) == 3


@pytest.mark.parametrize("restarted", [False, True])
def test_a_locked_room_lets_in_only_those_who_had_a_seat(client, restarted):
    lecturer = client().open()
    code = lecturer.code
    seat = client().join(code, "a").seat
    lecturer.tell("lock", locked=True)
    lecturer.tell("nonsense")
    lecturer.hear("refused")
    if restarted:
        client.restart()
    lecturer = client().open(secret=lecturer.secret, locked=restarted)
    late = client()
    late.tell("join", code=code, token="b", seat=seat)
    assert "locked" in late.hear("refused")["cause"]
    assert client().join(code, "a", seat=seat).seat == seat
    lecturer.tell("lock", locked=False)
    lecturer.tell("nonsense")
    lecturer.hear("refused")
    assert late.join(code, "b").seat != seat


def test_a_phone_that_stops_reading_holds_up_neither_the_others_nor_the_closing(
    client, monkeypatch
):
    monkeypatch.setitem(connection.COSTS, "copy", 1)
    lecturer = client().open()
    lecturer.tell("document", doc="x" * 1_000_000)
    lecturer.tell("nonsense")
    lecturer.hear("refused")
    with socket.socket() as narrow:
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", client.port))
        stalled = client(sock=narrow, max_queue=0, close_timeout=0).join(lecturer.code, "a")
        for _ in range(20):
            stalled.tell("copy")
        student = client().join(lecturer.code, "b")
        for number in range(10):
            lecturer.tell("state", state=number)
            assert student.hear("state")["state"] == number
            student.tell("seen")
            stalled.tell("seen")
        lecturer.tell("close")
        student.hear("closed")
        lecturer.open()
        narrow.shutdown(socket.SHUT_RDWR)


def test_a_question_follows_its_picture_and_a_phone_back_from_its_copy_gets_that_anew(client):
    lecturer = client().open()
    lecturer.tell("activity", activity={"kind": "point", "round": 1, "open": True})
    lecturer.tell("state", state="picture")
    lecturer.tell("nonsense")
    lecturer.hear("refused")
    student = client().join(lecturer.code, "a")
    for kind in ("state", "activity"):
        assert json.loads(student.socket.recv(20))["room"] == kind
        student.tell("seen")
    student.join(lecturer.code, "a", following=False).join(lecturer.code, "a")
    assert student.hear("state")["state"] == "picture"


def test_a_slow_phone_skips_to_the_last_state(client):
    lecturer = client().open()
    student = client().join(lecturer.code, "a")
    lecturer.tell("state", state="first")
    student.hear("state")  # which it does not confirm yet
    for number in range(30):
        lecturer.tell("state", state=number)
    lecturer.tell("nonsense")
    lecturer.hear("refused")
    student.tell("seen")
    assert student.hear("state")["state"] == 29


@pytest.mark.parametrize(
    "values", ["hello", [1, 2], [1, 2, "x"], [1, 2, 5], [1e300, 0, 1]], ids=str
)
def test_an_answer_is_a_few_checked_numbers(client, values):
    lecturer = client().open()
    lecturer.tell("activity", activity={"kind": "point", "round": 1, "open": True})
    lecturer.hear("tally", lambda tally: tally["round"] == 1)
    student = client().join(lecturer.code, "a")
    student.tell("answer", round=1, values=values)
    assert student.hear("refused")["what"] == "answer"
    student.tell("answer", round=1, values=[1, 2, -1])
    assert lecturer.hear("tally", lambda tally: tally["answers"])["answers"] == {
        str(student.seat): [1, 2, -1]
    }


def test_seats_and_rooms_are_limited_and_a_phone_gets_its_own_seat_again(client, monkeypatch):
    monkeypatch.setattr(room, "MAX_SEATS", 2)
    monkeypatch.setattr(registry, "MAX_ROOMS", 1)
    lecturer = client().open()
    first, second = (client().join(lecturer.code, token) for token in "ab")
    late = client()
    late.tell("join", code=lecturer.code, token="c")
    assert "2 seats" in late.hear("refused")["cause"]
    assert client().join(lecturer.code, "b").seat == second.seat
    lecturer.hear("tally", lambda tally: tally["joined"] == 2)
    first.socket.close()
    lecturer.hear("tally", lambda tally: tally["joined"] == 1)
    assert late.join(lecturer.code, "c").seat != first.seat
    late.tell("open", page="")
    assert "limit of 1 open rooms" in late.hear("refused")["cause"]
