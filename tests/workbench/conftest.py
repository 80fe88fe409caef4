import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest


class Server:
    def __init__(self, process, url, client):
        self.process, self.url, self.client = process, url, client
        self.port = int(url.rpartition(":")[2])
        self.get = client.get

    def post(self, path, **body):
        headers = {"content-type": "application/json"}
        return self.client.post(path, content=json.dumps(body), headers=headers)

    def ask(self, path, **body):
        response = self.post(path, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def refused(self, path, **body):
        response = self.post(path, **body)
        assert 400 <= response.status_code < 500, response.text[:500]
        return response.json()["error"]


@pytest.fixture(scope="session")
def start_server():
    """Run `syntagma serve` on a free port, for the length of a `with` block."""
    for module in ("fastapi", "uvicorn", "httptools", "psutil"):
        pytest.importorskip(module)
    httpx = pytest.importorskip("httpx")

    @contextmanager
    def start(*arguments, cwd=None, **environment):
        command = [sys.executable, "-P", "-m", "syntagma", "serve", "--port", "0"]
        with subprocess.Popen(
            [*command, *map(str, arguments)],
            stderr=subprocess.PIPE,
            text=True,
            cwd=cwd,
            env=os.environ | environment,
            start_new_session=True,
        ) as process:
            try:
                line = process.stderr.readline()
                address = re.search(r"http://\S+", line)
                assert address, line
                with httpx.Client(base_url=address[0], timeout=120, trust_env=False) as client:
                    yield Server(process, address[0], client)
            finally:
                process.terminate()

    return start


@pytest.fixture(scope="session")
def server(start_server):
    with start_server() as running:
        yield running
