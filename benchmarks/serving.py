"""The API beside the library that it serves: its rate, its memory, and waits beside slow work."""

import asyncio
import json
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import cycle, islice

import psutil
import texts
from timing import seconds

import syntagma as sg

CLIENTS, REQUESTS = 16, 20_000
QUICK_PARSE = {"grammar": "S -> S S | 'a'", "sentence": "a a a a"}
SLOW = [
    ("/api/corpus/concordance", {"query": '"(.*)*(.*)*(.*)*(.*)*(.*)*(.*)*\\6\\1[0-9]"'}),
    ("/api/grammar/parse", {"grammar": "S -> S S | 'a'", "sentence": "a " * 350}),
    ("/api/transducer", {"rules": "[a|b]* a [a|b]^19"}),
    ("/api/logic/prove", {
        "goal": "P",
        "assumptions": "all x.exists y.R(x,y)\nall x.-R(x,x)\n"
        "all x y z.((R(x,y) & R(y,z)) -> R(x,z))",
    }),
]  # fmt: skip


@contextmanager
def _server():
    command = [sys.executable, "-m", "syntagma", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield (
                psutil.Process(process.pid),
                int(re.search(r":(\d+)", process.stderr.readline())[1]),
            )
        finally:
            process.terminate()


def _request(path, body=None) -> bytes:
    data = b"" if body is None else json.dumps(body).encode()
    head = f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
    return (
        f"{head}Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n".encode()
        + data
    )


@asynccontextmanager
async def _client(port):
    """A client so light that it leaves the processors to the server. It gives each status."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    async def send(request: bytes) -> int:
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        return int(head[9:12])

    try:
        yield send
    finally:
        writer.close()


async def _load(port, requests) -> Counter[int]:
    waiting, statuses = iter(requests), Counter()

    async def work():
        async with _client(port) as send:
            for request in waiting:
                statuses.update([await send(request)])

    await asyncio.gather(*(work() for _ in range(CLIENTS)))
    return statuses


async def _waits(port, probes, slow, duration):
    """Time each probe again and again, while each slow request is sent again and again."""

    async def hog(request):
        async with _client(port) as send:
            while True:
                await send(request)

    hogs = [asyncio.create_task(hog(request)) for request in slow]
    waits, end = {name: [] for name in probes}, time.perf_counter() + duration
    async with _client(port) as send:
        while time.perf_counter() < end:
            for name, request in probes.items():
                await asyncio.sleep(0.02)
                start = time.perf_counter()
                assert await send(request) == 200
                waits[name].append(1000 * (time.perf_counter() - start))
    for task in hogs:
        task.cancel()
    return waits


def _megabytes(server) -> float:
    """The pages of all its processes, with those that they share counted once."""
    sizes = (each.memory_full_info() for each in [server, *server.children(recursive=True)])
    return sum(getattr(size, "pss", size.uss) for size in sizes) / 2**20


def rows() -> Iterator[list[str]]:
    novel = texts.novel()
    paragraphs = [" ".join(p.split()) for p in novel[100_000:400_000].split("\n\n") if p.strip()]
    requests = [_request("/api/analyze", {"text": text}) for text in paragraphs]
    pipeline = sg.Pipeline.load("en")
    tokens = sum(map(len, pipeline.pipe(paragraphs)))
    yield ["Measure", "Result", "Target"]
    with _server() as (server, port):
        statuses = asyncio.run(_load(port, requests))
        works = [
            lambda: [*pipeline.pipe(paragraphs)],
            lambda: statuses.update(asyncio.run(_load(port, requests))),
        ]
        rounds = [[*map(seconds, works)] for _ in range(3)]
        library, served = (tokens / min(times) for times in zip(*rounds, strict=True))
        size = f"paragraphs of {tokens / len(paragraphs):.0f} tokens"
        yield [f"`pipe` on one thread, {size}", f"{library:,.0f} tokens/s", ""]
        share = f"{served:,.0f} tokens/s, {served / library:.0%}"
        yield [
            f"`/api/analyze`, {CLIENTS} clients",
            share,
            "60%" + ", missed" * (served < 0.6 * library),
        ]

        sizes = [_megabytes(server)]
        for part in range(4):  # Each text is new, so that whatever is remembered shows.
            numbered = enumerate(islice(cycle(paragraphs), REQUESTS // 4))
            fresh = (
                _request("/api/analyze", {"text": f"{x} Item q{part}x{i}."}) for i, x in numbered
            )
            statuses += asyncio.run(_load(port, fresh))
            sizes.append(_megabytes(server))
        measured = ", ".join(f"{size:.0f}" for size in sizes) + " MB"
        yield [
            f"Memory of all processes, at each quarter of {REQUESTS:,} requests",
            measured,
            "Flat",
        ]
        yield ["Errors", f"{statuses.total() - statuses[200]} in {statuses.total():,}", "0"]

        probes = {
            "`/health`": _request("/health"),
            "A paragraph": requests[0],
            "A quick parse": _request("/api/grammar/parse", QUICK_PARSE),
        }
        slow = [
            _request(*each) for each in [*SLOW, *SLOW, ("/api/analyze", {"text": novel[:900_000]})]
        ]
        idle, beside = (asyncio.run(_waits(port, probes, *x)) for x in [([], 1), (slow, 5)])
        for name, waits in beside.items():
            result = f"{statistics.median(waits):.1f} ms, at worst {max(waits):.0f}"
            alone = f"{statistics.median(idle[name]):.1f} ms alone"
            yield [f"{name}, beside {len(slow)} slow requests", f"{result}; {alone}", "No stall"]
