"""Who may ask, what a request can reach, and what becomes of bad input."""

import asyncio
import re
import socket
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

JSON = {"content-type": "application/json"}
MARKUP = "<script><img/onerror=x>&lt;]]>"


def code_of(response):
    return response.status_code, response.json()["error"]["code"]


def test_it_listens_on_loopback_alone(server):
    import psutil

    sockets = psutil.Process(server.process.pid).net_connections("inet")
    assert [x.laddr for x in sockets if x.status == "LISTEN"] == [("127.0.0.1", server.port)]


@pytest.mark.parametrize("path", ["/", "/static/app.js", "/health", "/api/corpus"])
def test_the_host_must_be_this_server(server, path):
    for host in ["other.example", "localhost.example", "localhost@other.example", "192.0.2.1", ""]:
        assert code_of(server.get(path, headers={"host": host})) == (403, "forbidden")
    for host in ["LocalHost:9", "127.0.0.1", "[::1]:9"]:  # A tunnel may have another port.
        assert server.get(path, headers={"host": host}).status_code == 200


def test_the_origin_must_be_this_server(server):
    def sent_from(origin, method="POST"):
        options = {"json": {"text": "Hi"}, "headers": {"origin": origin}}
        return server.client.request(method, "/api/analyze", **options)

    for origin in ["null", f"http://other.example:{server.port}", "http://127.0.0.1:9", ""]:
        for response in (sent_from(origin), sent_from(origin, "OPTIONS")):
            assert code_of(response) == (403, "forbidden")
            assert "access-control-allow-origin" not in response.headers
    for origin in [server.url, f"http://localhost:{server.port}"]:
        assert sent_from(origin).status_code == 200


@pytest.mark.usefixtures("start_server")
def test_a_public_server_takes_addresses_but_no_strange_names():
    import httpx
    from starlette.responses import Response

    from syntagma.workbench.guard import Guard

    async def status(host):  # The guard is called directly: nothing listens or connects.
        transport = httpx.ASGITransport(Guard(Response(), "lab.example"))
        async with httpx.AsyncClient(transport=transport) as client:
            return (await client.get(f"http://{host}/")).status_code

    hosts = ["lab.example", "192.0.2.1:8000", "other.example"]
    assert [asyncio.run(status(host)) for host in hosts] == [200, 200, 403]


@pytest.mark.parametrize(
    ("body", "status", "code", "said"),
    [
        (b"", 400, "bad-json", "not JSON"),
        (b'{"text": "caf\xe9"}', 400, "bad-json", "UTF-8"),
        (b'{"text": "\\ud800"}', 400, "bad-json", "surrogate"),
        (b"[" * 20_000, 400, "bad-json", "recursion"),
        (b"[]", 422, "invalid", "the body"),
        (b"{}", 422, "invalid", "text"),
        (b'{"text": 5}', 422, "invalid", "string"),
        (b'{"txet": "Hi"}', 422, "invalid", "Did you mean"),
        (b'{"text": "Hi", "layers": ["tgas"]}', 422, "invalid", "'tags'"),
        (b'{"text": "%b"}' % (b"a" * 1_000_001), 413, "too-large", "1,000,000 characters"),
        (b" " * (12 * 2**20 + 1), 413, "too-large", "12 MB"),
    ],
    ids=range(11),
)
def test_a_bad_body_is_refused_with_its_cause(server, body, status, code, said):
    response = server.client.post("/api/analyze", content=body, headers=JSON)
    assert code_of(response) == (status, code)
    assert said in response.json()["error"]["message"]
    assert len(response.content) < 1000


def test_a_body_of_no_stated_length_is_bounded(server):
    parts = (b" " * 2**20 for _ in range(13))
    assert server.client.post("/api/analyze", content=parts, headers=JSON).status_code == 413


def test_headers_are_bounded(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\nX: ".ljust(65_537, b"a"))
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_wrong_paths_methods_and_types(server):
    assert code_of(server.get("/api/analyse")) == (404, "not-found")
    assert code_of(server.get("/api/analyze")) == (405, "wrong-method")
    assert code_of(server.client.post("/api/analyze", data={"text": "Hi"})) == (415, "wrong-type")
    assert code_of(server.client.post("/api/read", files={"a": b"Hi"})) == (415, "wrong-type")


def test_a_byte_order_mark_is_allowed(server):
    body, kind = '{"text": "Hi"}'.encode("utf-8-sig"), "Application/JSON; charset=utf-8"
    assert server.client.post(
        "/api/analyze", content=body, headers={"content-type": kind}
    ).is_success


def test_no_path_is_read(server, tmp_path):
    secret = tmp_path / "words.txt"
    secret.write_text("swordfish\n")
    name = secret.as_posix()
    for rules in [f'@txt"{name}"', f"read text {name}", f"source {name}", f"read lexc {name}"]:
        assert "may not read files" in server.refused("/api/transducer", rules=rules)["cause"]
    assert server.refused("/api/analyze", text="Hi", lang=str(tmp_path))["field"] == "lang"
    assert server.refused("/api/wordnet", word="dog", lang=str(tmp_path))["field"] == "lang"
    answers = [
        server.post("/api/analyze", text=name),
        server.post("/api/story", text=name),
        server.post("/api/grammar/check", grammar=name),
        server.post("/api/logic/prove", goal="P", assumptions=name),
        server.post("/api/transducer", rules=name, lexicon=name),
        server.client.post("/api/read", params={"name": name}, content=b""),
    ]
    assert not [x.text for x in answers if "swordfish" in x.text or x.status_code >= 500]
    for path in ["%2e%2e/limits.py", "..%2flimits.py", "..%5climits.py", "%00", name]:
        assert code_of(server.get(f"/static/{path}")) == (404, "not-found")


def test_no_address_is_fetched(server):
    with socket.create_server(("127.0.0.1", 0)) as site:
        url = f"http://127.0.0.1:{site.getsockname()[1]}/a.html"
        page = f'<link rel="stylesheet" href="{url}"><p>Some text.</p><img src="{url}">'
        assert server.ask("/api/analyze", text=url)["sentences"][0]["text"] == url
        server.refused("/api/grammar/check", grammar=url)
        server.refused("/api/transducer", rules=f'@txt"{url}"')
        for content in (url, page):
            server.client.post("/api/read", params={"name": url}, content=content)
        site.setblocking(False)
        with pytest.raises(BlockingIOError):
            site.accept()


def test_no_asset_comes_from_outside(server):
    page = server.get("/")
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert page.headers["x-content-type-options"] == "nosniff"
    assets = re.findall(r'<(?:link|script)[^>]* (?:href|src)="([^"]+)"', page.text)
    assert assets
    assert all("//" not in asset and server.get(asset).is_success for asset in assets)
    assert [server.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]


class Parsed(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.names, self.text = set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}

    def handle_data(self, data):
        self.text += data


def test_text_stays_text_in_every_picture(server):
    text = f"Sam saw {MARKUP} and he liked \x01 it"
    options = {"text": text, "pretokenized": True, "layers": "default,constituents,roles,coref"}
    (sentence,) = server.ask("/api/analyze/view", **options)["sentences"]
    parsed = server.ask("/api/grammar/parse", grammar=f"S -> '{MARKUP}'", sentence=MARKUP)
    pictures = [
        *sentence["pictures"].values(),
        server.post("/api/analyze/export", **options, format="html").text,
        parsed["trees"][0]["svg"],
        server.ask("/api/transducer", rules=f'"{MARKUP}"', text=MARKUP)["svg"],
    ]
    for picture in pictures:
        assert MARKUP in Parsed(picture).text
        assert not Parsed(picture).names & {"script", "img", "onerror"}
        assert not picture.startswith("<svg") or len(ElementTree.fromstring(picture))


@pytest.mark.parametrize(
    ("grammar", "symbol"), [("A<b> -> 'a'", "A<b>"), (f"S[F='{MARKUP}'] -> 'a'", MARKUP)]
)
def test_symbols_stay_text(server, grammar, symbol):
    (tree,) = server.ask("/api/grammar/parse", grammar=grammar, sentence="a")["trees"]
    assert symbol in "".join(ElementTree.fromstring(tree["svg"]).itertext())


def test_a_file_name_stays_out_of_the_headers(server):
    name = f"a\r\nx-added: 1\r\n{MARKUP}.csv"
    response = server.client.post("/api/read", params={"name": name, "column": "b"}, content="a\n1")
    assert (response.status_code, response.headers["content-type"]) == (422, "application/json")
    assert "x-added" not in str(response.headers)


def test_a_formula_stays_text_in_a_spreadsheet(server):
    table = server.post("/api/analyze/export", text="=A1+1", pretokenized=True, format="csv").text
    assert "'=A1+1" in table
    assert not re.search(',"?=', table)
