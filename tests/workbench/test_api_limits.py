"""What a request may cost, and that it costs no other request anything."""

import asyncio
import json
import os
import signal
import socket
import time
from contextlib import suppress
from functools import partial

import pytest

from syntagma.core.errors import MissingResourceError

psutil = pytest.importorskip("psutil")
pytest.importorskip("fastapi")

posix = pytest.mark.skipif(os.name != "posix", reason="it sends signals")

# It backtracks for ever, and holds the GIL while it does.
ENDLESS = {"query": '"' + "(.*)*" * 12 + '\\9\\1[0-9]"'}
QUICK = {"grammar": "S -> 'a'", "sentence": "a"}


def wait_until(condition):
    end = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < end
        time.sleep(0.05)
    return result


def family(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def start_endless(server):
    """Return the connection that waits for the answer, and the worker that has the request."""
    assert server.ask("/api/corpus/concordance", query="river")["total"]
    # WordNet may be compiling.
    wait_until(lambda: all(is_gone(x) or x.status() != "running" for x in family(server)))
    before = {each: each.cpu_times().user for each in family(server) if not is_gone(each)}
    connection, body = socket.create_connection(("127.0.0.1", server.port)), json.dumps(ENDLESS)
    head = "POST /api/corpus/concordance HTTP/1.1\r\nHost: localhost\r\n"
    head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    connection.sendall((head + body).encode())

    def busy():
        with suppress(psutil.NoSuchProcess):
            return [x for x in family(server) if x.cpu_times().user > before.get(x, 0) + 0.3]

    return connection, wait_until(busy)[0]


@pytest.fixture
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("t")  # The path of a socket in it must be short.


@pytest.fixture
def patient(start_server, scratch):
    with start_server("--timeout", 600, TMPDIR=str(scratch)) as server:
        yield server


def test_a_slow_request_stalls_no_other_and_ends_with_its_client(patient):
    connection, worker = start_endless(patient)
    with connection:
        assert patient.get("/health").is_success
        assert patient.ask("/api/analyze", text="Hi")["sentences"]
        assert patient.ask("/api/grammar/parse", **QUICK)["count"] == "1"
        assert patient.ask("/api/logic/prove", goal="P | -P")["status"] == "valid"
        connection.setblocking(False)
        with pytest.raises(BlockingIOError):
            connection.recv(1)
    wait_until(partial(is_gone, worker))


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_the_server(patient, scratch, name):
    connection, _ = start_endless(patient)
    with connection:
        everyone = family(patient)
        send = os.killpg if name == "SIGINT" else os.kill  # Ctrl-C reaches the whole group.
        send(patient.process.pid, getattr(signal, name))
        wait_until(lambda: all(map(is_gone, everyone)))
        if name != "SIGKILL":
            assert connection.recv(12) == b"HTTP/1.1 503"
            assert patient.process.stderr.read() == ""
            assert not [*scratch.iterdir()]


def test_time_is_bounded(start_server):
    with start_server("--timeout", 1) as server:
        error = server.refused("/api/corpus/concordance", **ENDLESS)
        assert (error["code"], error["cause"]) == ("time-limit", "this takes over 1 s")
        assert server.ask("/api/analyze", text="Hi")["sentences"]


def in_pool(scenario, most=1, seconds=60, **options):
    from syntagma.workbench.pool import Pool

    async def run():
        pool = Pool(most, seconds, **options)
        try:
            return await scenario(pool)
        finally:
            pool.close()

    return asyncio.run(run())


def code_of(reply):
    return json.loads(reply.body)["error"]["code"]


@pytest.mark.parametrize(
    ("call", "status", "code"),
    [
        (partial(exec, "import time; held = b'a' * 2**28; time.sleep(60)"), 422, "memory-limit"),
        (partial(os._exit, 1), 500, "internal"),
    ],
)
def test_a_worker_that_is_lost_costs_one_request(call, status, code):
    async def scenario(pool):
        return await asyncio.gather(pool.run(call), pool.run(partial(abs, -1)))

    refused, later = in_pool(scenario, memory=200 * 2**20)
    assert (refused.status, code_of(refused), later) == (status, code, 1)


@pytest.mark.parametrize(
    ("error", "code"),
    [
        (MemoryError(), "memory-limit"),
        (RecursionError(), "limit"),
        (MissingResourceError("there is no WordNet"), "missing"),
        (KeyError("private"), "internal"),
    ],
)
def test_whatever_is_raised_gets_an_answer(error, code):
    from syntagma.workbench.jobs import perform

    def job():
        raise error

    assert code_of(perform(job)) == code
    assert b"private" not in perform(job).body


def test_slow_calls_make_way_but_the_oldest_are_spared(monkeypatch):
    monkeypatch.setattr("syntagma.workbench.pool._HOGGING", 0.1)

    async def scenario(pool):
        slow = [asyncio.create_task(pool.run(partial(time.sleep, 60))) for _ in range(4)]
        refused = await asyncio.gather(*slow[1:3])
        return [*map(code_of, refused)], [slow[0].done(), slow[3].done()]

    assert in_pool(scenario, 2, making_way=True) == (["busy", "busy"], [False, False])


@pytest.mark.parametrize(
    ("limit", "sent", "answer"),
    [
        ("SENDING", b"POST / HTTP/1.1\r\nHost: loc", b""),
        ("SENDING", b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{", b"408"),
        ("OPEN", b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{}", b"429"),
    ],
)
def test_a_client_that_stalls_or_crowds_is_turned_away(monkeypatch, limit, sent, answer):
    import uvicorn
    from starlette.responses import Response

    from syntagma.workbench import guard, limits

    monkeypatch.setattr(limits, limit, 0.1)

    async def scenario(listener):
        app = guard.Guard(Response(), "localhost")
        options = {"http": guard.BoundedHttp, "lifespan": "off", "ws": "none", "log_config": None}
        server = uvicorn.Server(uvicorn.Config(app, **options))
        serving = asyncio.create_task(server.serve([listener]))
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(sent)
        line = await asyncio.wait_for(reader.readline(), 30)
        writer.close()
        server.should_exit = True
        await serving
        return line[9:12]

    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert asyncio.run(scenario(listener)) == answer
