"""Running commands and asking a server of our own, with clocks for the processor time of each."""

import atexit
import http.client
import json
import os
import re
import resource
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from unittest.mock import Mock

import psutil

# An installed package has its bytecode, and a command that lacked it would time the compiler.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def _command(line: str) -> list[str]:
    program, *words = line.split()
    return [str(Path(sys.executable).with_name(program)), *words]


def shell(line: str, *arguments: object, stdin: str = "") -> str:
    command = [*_command(line), *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=300)
    if done.returncode and done.stderr:  # With no message, the status is only the answer "no".
        raise ChildProcessError(done.stderr[-300:])
    return done.stdout


def command_time() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def whole_time() -> float:
    return time.process_time() + command_time()


class Server:
    running: "Server | None" = None

    def __init__(self, line: str, *arguments: str) -> None:
        command = [*_command(line), *arguments]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        atexit.register(self.stop)
        port = int(re.search(r":(\d+)", self.process.stderr.readline())[1])
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def send(self, path: str, body: bytes | None, kind: str) -> bytes:
        self.connection.request("POST" if body else "GET", path, body, {"Content-Type": kind})
        answer = self.connection.getresponse()
        content = answer.read()
        self.connection.close()
        if answer.status != 200:
            raise ConnectionError(content[:300])
        return content

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()


def serve(index: str | None = None) -> None:
    """Have a server running on this index, or on any if there is none."""
    arguments = ["--index", index] * bool(index)
    if Server.running and index and index not in Server.running.process.args:
        Server.running.stop()
        Server.running = None
    Server.running = Server.running or Server("syntagma serve --port 0", *arguments)


def api(path: str, file: bytes | None = None, **fields: object) -> bytes:
    if file:
        return Server.running.send(path, file, "application/octet-stream")
    return Server.running.send(
        path, json.dumps(fields).encode() if fields else None, "application/json"
    )


def server_time() -> float:
    """Return the processor time of the server and its workers. This needs Linux."""
    total, server = 0, psutil.Process(Server.running.process.pid)
    for process in [server, *server.children(recursive=True)]:
        with suppress(OSError):
            total += time.clock_gettime(~process.pid << 3 | 2)  # As `clock_getcpuclockid` gives it.
    return total


@cache
def routes() -> list[str]:
    from syntagma.workbench.app import create_app
    from syntagma.workbench.corpora import Corpus

    return list(create_app(Mock(), Corpus(Path(), True)).openapi()["paths"])
