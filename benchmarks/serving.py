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
from syntagma.pipeline.threads import usable_cores

CLIENTS, REQUESTS, ROUNDS, CHARACTERS = 16, 20_000, 5, 600_000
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


def _megabytes(server) -> dict[int, float]:
    """The pages that each of its processes has to itself."""
    family = [server, *server.children(recursive=True)]
    return {each.pid: each.memory_full_info().uss / 2**20 for each in family}


def _rates(port, paragraphs, statuses) -> Iterator[list[str]]:
    requests = [_request("/api/analyze", {"text": text}) for text in paragraphs]
    pipelines = [sg.Pipeline.load("en", threads=threads) for threads in (1, usable_cores())]
    tokens = sum(map(len, pipelines[0].pipe(paragraphs)))
    works = [
        lambda: statuses.update(asyncio.run(_load(port, requests))),
        *(lambda each=each: [*each.pipe(paragraphs)] for each in pipelines),
    ]
    rounds = [[*map(seconds, works)] for _ in range(ROUNDS)]
    served, *library = (tokens / min(times) for times in zip(*rounds, strict=True))
    task = f"`/api/analyze`, {CLIENTS} clients, paragraphs of {tokens / len(paragraphs):.0f} tokens"
    yield [task, f"{served:,.0f} tokens/s", ""]
    for pipeline, rate in zip(pipelines, library, strict=True):
        share = f"{served / rate:.0%} of {rate:,.0f} tokens/s"
        target = "60%" + ", missed" * (served < 0.6 * rate)
        yield [f"Beside `pipe` with `threads={pipeline.threads}`", share, target]


def _memory(server, port, paragraphs, statuses) -> list[str]:
    samples = []
    for part in range(4):  # Each text is new, so that whatever is remembered shows.
        numbered = enumerate(islice(cycle(paragraphs), REQUESTS // 4))
        fresh = (_request("/api/analyze", {"text": f"{x} Item q{part}x{i}."}) for i, x in numbered)
        statuses.update(asyncio.run(_load(port, fresh)))
        samples.append(_megabytes(server))
    # A spare worker that has been stopped must not hide the growth of the others.
    sizes = [sum(sample.get(pid, 0) for pid in samples[-1]) for sample in samples]
    return [
        f"Private memory of all processes, after each quarter of {REQUESTS:,} requests",
        ", ".join(f"{size:.0f}" for size in sizes) + " MB",
        "Within 5%" + ", missed" * (sizes[-1] > 1.05 * sizes[0]),
    ]


def _stalls(port, paragraph) -> Iterator[list[str]]:
    probes = {
        "`/health`": _request("/health"),
        "A paragraph": _request("/api/analyze", {"text": paragraph}),
        "A quick parse": _request("/api/grammar/parse", QUICK_PARSE),
    }
    novel = ("/api/analyze", {"text": texts.novel()[:900_000]})
    slow = [_request(*each) for each in [*SLOW, *SLOW, novel]]
    idle, beside = (asyncio.run(_waits(port, probes, *x)) for x in [([], 1), (slow, 5)])
    for name, waits in beside.items():
        result = f"{statistics.median(waits):.1f} ms, at worst {max(waits):.0f}"
        alone = f"{statistics.median(idle[name]):.1f} ms alone"
        yield [f"{name}, beside {len(slow)} slow requests", f"{result}; {alone}", "No stall"]


def rows() -> Iterator[list[str]]:
    parts = re.split(r"\n\s*\n", texts.novel()[100_000 : 100_000 + CHARACTERS].strip())
    paragraphs, statuses = [" ".join(part.split()) for part in parts], Counter()
    yield ["Measure", "Result", "Target"]
    with _server() as (server, port):
        yield from _rates(port, paragraphs, statuses)
        yield _memory(server, port, paragraphs, statuses)
        yield ["Errors", f"{statuses.total() - statuses[200]} in {statuses.total():,}", "0"]
        yield from _stalls(port, paragraphs[1])
