"""What every request passes first: who may ask, and how much they may send."""

import asyncio
import codecs
import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from syntagma.workbench import limits
from syntagma.workbench.messages import JSON, Reply, refusal

UPLOAD_PATH = "/api/read"

# Pictures carry style attributes. No script, sheet, font or frame comes from anywhere else.
_POLICY = (
    b"default-src 'self'; img-src 'self' data: blob:; style-src-attr 'unsafe-inline'; "
    b"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::([0-9]{1,5}))?")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_BUSY = refusal("busy", "too many requests are waiting", "Try again in a moment")


def response(reply: Reply) -> Response:
    return Response(reply.body, reply.status, reply.headers, reply.media_type)


def is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


class Guard:
    """Refuses what another site makes a browser send. It leaves the body in `scope["body"]`."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._is_public = app, not is_loopback(host)
        self._names = {*_LOOPBACK, host.lower()}
        if self._is_public:
            self._names.add(socket.gethostname().lower())
        self._open = self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            is_large = len(message.get("body", b"")) > limits.MB
            await (self._send_in_parts(message["body"], send) if is_large else send(message))

        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        body, refused = _Body(receive), self._stranger(headers)
        self._open += 1
        try:
            if not refused and scope["method"] == "POST":
                refused = await self._read(scope, headers, body)
            await (
                _refuse(refused, body, secured) if refused else self._app(scope, receive, secured)
            )
        finally:
            self._open -= 1
            self._held -= body.size

    async def _send_in_parts(self, body: bytes, send: Send) -> None:
        """Other requests get their turns between the parts. A client that stalls is dropped."""
        self._held += len(body)
        try:
            with suppress(TimeoutError):
                for start in range(0, len(body), limits.MB):
                    part = body[start : start + limits.MB]
                    message = {"type": "http.response.body", "body": part, "more_body": True}
                    await asyncio.wait_for(send(message), limits.SENDING)
                await send({"type": "http.response.body"})
        finally:
            self._held -= len(body)

    def _stranger(self, headers: dict[bytes, str]) -> Reply | None:
        host = _split(headers.get(b"host", ""))
        # A name that is not ours may be another site's, pointed here to read our answers.
        if not (host[0] in self._names or (self._is_public and _is_address(host[0]))):
            fix = "Use localhost, or give the name with --host"
            return refusal("forbidden", "the Host header does not name this server", fix)
        if b"origin" in headers:
            scheme, _, authority = headers[b"origin"].partition("://")
            name, port = _split(authority)
            is_same = name == host[0] or (name in _LOOPBACK and host[0] in _LOOPBACK)
            if scheme not in ("http", "https") or not is_same or port != host[1]:
                return refusal("forbidden", "the Origin header names another site")
        return None

    async def _read(self, scope: Scope, headers: dict[bytes, str], body: "_Body") -> Reply | None:
        is_file = scope["path"] == UPLOAD_PATH
        most = limits.UPLOAD if is_file else limits.BODY
        if self._open > limits.OPEN:
            return _BUSY
        if int(headers.get(b"content-length", 0)) > most:
            return _too_large(most)
        chunks = []
        try:
            async with asyncio.timeout(limits.SENDING):
                while not body.has_ended:
                    chunks.append(await body.next_chunk())
                    body.size += len(chunks[-1])
                    self._held += len(chunks[-1])
                    if body.size > most:
                        return _too_large(most)
                    if self._held > limits.HELD and body.size > limits.SHORT:
                        return _BUSY
        except (TimeoutError, ClientDisconnect):
            body.has_ended = True
            cause = f"the body did not come in {limits.SENDING:g} seconds"
            return refusal("slow-body", cause)._replace(headers={"connection": "close"})
        whole = b"".join(chunks)
        scope["body"] = whole if is_file else whole.removeprefix(codecs.BOM_UTF8)
        return _wrong_type(is_file, headers.get(b"content-type", "").partition(";")[0].strip())


@dataclass
class _Body:
    receive: Receive
    size: int = 0  # Of what has been kept.
    has_ended: bool = False

    async def next_chunk(self) -> bytes:
        message = await self.receive()
        if message["type"] != "http.request":
            raise ClientDisconnect
        self.has_ended = not message.get("more_body")
        return bytes(message.get("body", b""))


async def _refuse(reply: Reply, body: _Body, send: Send) -> None:
    """Answer at once, and then let the body finish: most clients only listen after that."""
    headers = response(reply).raw_headers
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})
    await send({"type": "http.response.body", "body": reply.body, "more_body": True})
    with suppress(TimeoutError, ClientDisconnect):
        async with asyncio.timeout(limits.SENDING):
            while not body.has_ended:
                await body.next_chunk()
    await send({"type": "http.response.body"})


class BoundedHttp(HttpToolsProtocol):
    """httptools is much quicker than uvicorn's other parser, but takes headers without end."""

    _head = 0  # Bytes that have come since the last part of a body.

    def data_received(self, data: bytes) -> None:
        self._head += len(data)
        super().data_received(data)
        if self._head > limits.HEAD and not self.transport.is_closing():
            self.send_400_response(f"The headers are over {limits.HEAD // 1024} KB.")

    def on_message_begin(self) -> None:
        self._deadline = self.loop.call_later(limits.SENDING, self.transport.close)
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._deadline.cancel()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head = 0
        super().on_message_complete()


def _split(authority: str) -> Sequence[str]:
    match = _AUTHORITY.fullmatch(authority)
    return (match[1] or match[2], match[3] or "") if match else ("", "")


def _too_large(most: int) -> Reply:
    cause = f"the body is over {most // limits.MB} MB"
    return refusal("too-large", cause, "Send it in parts, or use the command line")


def _wrong_type(is_file: bool, kind: str) -> Reply | None:
    if not is_file and kind != JSON:
        return refusal("wrong-type", "the body must be JSON", f"Send Content-Type: {JSON}")
    if kind == "multipart/form-data":
        return refusal("wrong-type", "this takes no form", "Send the file's own bytes as the body")
    return None
