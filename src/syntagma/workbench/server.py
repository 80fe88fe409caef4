"""Starting and stopping the server."""

import asyncio
import errno
import json
import socket
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from syntagma.core.checks import require, warn
from syntagma.core.errors import ArgumentError, SyntagmaError
from syntagma.core.writing import StrPath
from syntagma.workbench import limits

if TYPE_CHECKING:
    from fastapi import FastAPI

    from syntagma.workbench.corpora import Corpus
    from syntagma.workbench.lanes import Lanes

_JOBS = "about analysis corpora files grammars reasoning viewing words worker".split()


def serve(
    host: str = "127.0.0.1",
    port: int = 8000,
    *,
    index: StrPath | None = None,
    timeout: float = limits.SECONDS,
    memory: int = limits.MEMORY,
    on_ready: Callable[[str], object] = print,
) -> None:
    """Serve until Ctrl-C. `on_ready` is given the address, which has a free port if `port` is 0.

    `timeout` is in seconds and `memory` in bytes, for each request.
    """
    require("serve", "fastapi", "uvicorn", "httptools", "psutil")
    from syntagma.workbench.worker import prepare

    with (
        suppress(KeyboardInterrupt),
        _listening(host, port) as listener,
        tempfile.TemporaryDirectory(prefix="syntagma-", ignore_cleanup_errors=True) as scratch,
    ):
        prepare([f"{__package__}.{name}" for name in _JOBS])
        from syntagma.workbench.corpora import Corpus
        from syntagma.workbench.guard import is_loopback

        corpus = Corpus(Path(index or Path(scratch, "sample")).absolute(), is_sample=not index)
        if index:
            corpus.index()  # A fault in it is better told now.
        if not is_loopback(host):
            warn(f"whoever can reach {host} can use this server and read its index")
        name = f"[{host}]" if ":" in host else host
        ready = partial(on_ready, f"http://{name}:{listener.getsockname()[1]}")
        asyncio.run(_run(listener, host, corpus, timeout, memory, ready))


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # The second is for a name that cannot be encoded.
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise ArgumentError(f"port {port} is in use", fix="Name another with --port") from None
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise ArgumentError(f"cannot listen on {host}, port {port}: {reason}") from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def _run(
    listener: socket.socket,
    host: str,
    corpus: "Corpus",
    seconds: float,
    memory: int,
    ready: Callable[[], object],
) -> None:
    import uvicorn

    from syntagma.workbench import words
    from syntagma.workbench.guard import BoundedHttp, Guard
    from syntagma.workbench.lanes import Lanes

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            lanes.close()  # Open requests are answered at once, so none is waited for.
            await super().shutdown(sockets)

    lanes = Lanes(seconds, memory)
    try:
        # FastAPI takes as long to import as the workers do to load their models.
        app, _ = await asyncio.gather(
            asyncio.to_thread(_app, lanes, corpus), _warm_up(lanes, corpus)
        )
        config = uvicorn.Config(
            Guard(app, host),
            http=BoundedHttp,
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
        )
        compiling = asyncio.create_task(lanes.long.run(words.compile_wordnet))
        await Server(config).serve([listener])
        await compiling
    finally:
        lanes.close()


def _app(lanes: "Lanes", corpus: "Corpus") -> "FastAPI":
    from syntagma.workbench.app import create_app

    return create_app(lanes, corpus)


async def _warm_up(lanes: "Lanes", corpus: "Corpus") -> None:
    from syntagma.workbench.analysis import warm_up

    results = [await lanes.short.run(corpus.prepare)]
    results += await asyncio.gather(*(lanes.short.run(warm_up) for _ in range(lanes.short.most)))
    for refused in filter(None, results):
        cause = json.loads(refused.body)["error"]["cause"]
        raise SyntagmaError(f"the server could not start: {cause}")
