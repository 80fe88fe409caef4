"""A process that makes the calls it is sent, and that never outlives the server."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import psutil

_LENGTH = 8  # Bytes, before each message.
_BUFFER = 1 << 22

# Forked from a process that has done the imports, a worker starts in milliseconds.
_CONTEXT: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")


def prepare(modules: Sequence[str]) -> None:
    """Set this process up to start workers, which will need these modules."""
    os.environ["PYTHONSAFEPATH"] = "1"  # Or a `tokenize.py` in the working folder would be run.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    if sys.platform == "linux":
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload(list(modules))
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # It inherits this.
        try:
            forkserver.ensure_running()
        finally:
            signal.signal(signal.SIGINT, handler)


class Worker:
    """The server's end. A `yielding` worker lets the others have the processor first."""

    def __init__(self, *, yielding: bool) -> None:
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = _CONTEXT.Process(target=_work, args=(theirs, yielding), daemon=True)
            self._process.start()
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.since = time.monotonic()  # When it last began or ended a call.

    async def call(self, function: Callable[[], Any]) -> Any:
        """Return the result. If the process ends first, raise `EOFError` or `OSError`."""
        self.since = time.monotonic()
        if self._streams is None:
            self._streams = await asyncio.open_connection(sock=self._socket, limit=_BUFFER)
        reader, writer = self._streams
        if writer.is_closing():
            raise EOFError
        writer.write(_framed(function))
        size = int.from_bytes(await reader.readexactly(_LENGTH))
        result = pickle.loads(await reader.readexactly(size))
        self.since = time.monotonic()
        return result

    def is_alive(self) -> bool:
        return bool(self._process.is_alive())

    def memory(self) -> int:
        """Return the bytes that it holds, apart from mapped files where the system tells them."""
        with suppress(psutil.Error):
            sizes = psutil.Process(self._process.pid).memory_info()
            return int(sizes.rss - getattr(sizes, "shared", 0))
        return 0

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        (self._streams[1] if self._streams else self._socket).close()


def _framed(value: object) -> bytes:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(_LENGTH) + data


def _work(connection: socket.socket, yielding: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server decides what Ctrl-C stops.
    _end_with_the_server()
    if yielding and sys.platform != "win32":
        os.nice(5)
    connection.setblocking(True)
    with connection.makefile("rb") as stream, suppress(ConnectionError):
        while size := int.from_bytes(stream.read(_LENGTH)):
            connection.sendall(_framed(pickle.loads(stream.read(size))()))


def _end_with_the_server() -> None:
    server: Any = multiprocessing.parent_process()
    if sys.platform == "linux":
        import fcntl

        # When the server's end of this pipe closes, SIGIO ends even a loop that holds the GIL.
        fcntl.fcntl(server.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(server.sentinel, fcntl.F_SETFL, os.O_ASYNC)

    def wait() -> None:
        server.join()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
