"""The routes: which function answers each path, and which pool of workers runs it."""

import inspect
import mimetypes
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles

import syntagma
from syntagma.workbench import about, analysis, corpora, files, grammars, reasoning, viewing, words
from syntagma.workbench.guard import UPLOAD_PATH, response
from syntagma.workbench.jobs import perform
from syntagma.workbench.lanes import Lanes
from syntagma.workbench.messages import Failure, Record, Reply, refusal

_STATIC = Path(__file__).parent / "static"
_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_DESCRIPTION = """Everything that the workbench shows. Offsets count Unicode code points from 0,
and lines and columns count from 1. Every error has the same shape."""

Runner = Callable[[Request, Callable[[], Reply]], Awaitable[Reply]]


class _PlainRoute(APIRoute):
    """FastAPI documents its types, but leaves the body alone: a worker reads that."""

    def get_route_handler(self) -> Any:
        return self.endpoint


def _add(app: FastAPI, path: str, job: Any, run: Runner, tag: str, **options: Any) -> None:
    """Serve a function of one request by POST, or of none by GET. Its docstring describes it."""
    function, signature = getattr(job, "func", job), inspect.signature(job)
    kind = next((each.annotation for each in signature.parameters.values()), None)

    async def endpoint(request: Request) -> Response:
        call = partial(perform, job, kind, request.scope.get("body", b""))
        return response(await run(request, call))

    vars(endpoint)["__signature__"] = signature
    summary, _, description = (inspect.getdoc(function) or "").partition("\n\n")
    answer = signature.return_annotation
    options.setdefault("response_model", None if answer is Reply else answer)
    app.router.add_api_route(
        path,
        endpoint,
        methods=["POST" if kind else "GET"],
        operation_id=path.removeprefix("/api/").replace("/", "_"),
        summary=summary.rstrip("."),
        description=description,
        tags=[tag],
        route_class_override=_PlainRoute,
        **options,
    )


class Health(Record):
    status: Literal["ok"]


def create_app(lanes: Lanes, corpus: corpora.Corpus) -> FastAPI:
    app = FastAPI(
        title="Syntagma",
        version=syntagma.__version__,
        description=_DESCRIPTION,
        docs_url=None,  # FastAPI's own pages load scripts from another site.
        redoc_url=None,
        redirect_slashes=False,
        responses={"4XX": {"model": Failure, "description": "The request was refused."}},
        exception_handlers={HTTPException: _no_route, RequestValidationError: _bad_query},
    )
    add = partial(_add, app)
    add(
        "/api/analyze", analysis.analyze, lanes.analyze, "Analyse", response_model=analysis.Analysis
    )
    add("/api/analyze/view", viewing.view, lanes.by_length, "Analyse")
    kinds = {kind: {"schema": {"type": "string"}} for _, kind in files.FILES.values()}
    file = {"responses": {200: {"content": kinds}}, "response_class": Response}
    add("/api/analyze/export", files.export, lanes.by_length, "Analyse", **file)

    @app.post(
        UPLOAD_PATH,
        tags=["Analyse"],
        operation_id="read",
        summary="Get the text of a file",
        response_model=files.FileText,
        openapi_extra={"requestBody": {"required": True, "content": _BYTES}},
    )
    async def read(request: Request, upload: Annotated[files.Upload, Query()]) -> Response:
        """The body is the file's own bytes. The rows of a table become paragraphs."""
        job = partial(files.read, upload, request.scope["body"])
        return response(await lanes.run(request, partial(perform, job)))

    for job in (grammars.check, grammars.parse, grammars.steps):
        add(f"/api/grammar/{job.__name__}", job, lanes.run, "Grammar lab")
    add("/api/corpus", corpus.describe, lanes.run, "Corpus")
    for name in ("concordance", "frequencies", "collocates", "sketch", "dispersion"):
        add(f"/api/corpus/{name}", getattr(corpus, name), lanes.run, "Corpus")
    add("/api/wordnet", words.senses, lanes.run, "Words")
    add("/api/wordnet/graph", words.graph, lanes.run, "Words")
    add("/api/transducer", words.transduce, lanes.run, "Words")
    add("/api/logic/formula", reasoning.formula, lanes.run, "Logic")
    add("/api/logic/prove", partial(reasoning.prove, lanes.seconds), lanes.run, "Logic")
    add("/api/story", reasoning.story, lanes.run, "Logic")
    add("/api/info", partial(about.info, lanes.seconds, lanes.memory), lanes.run, "Server")

    @app.get("/health", tags=["Server"], operation_id="health", summary="See that it is ready")
    async def health() -> Health:
        return Health(status="ok")

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    for suffix, kind in {".js": "text/javascript", ".css": "text/css"}.items():
        mimetypes.add_type(kind, suffix)  # Windows' registry may say otherwise.
    app.mount("/static", StaticFiles(directory=_STATIC))
    return app


async def _no_route(_: Request, error: HTTPException) -> Response:
    fix = "See /openapi.json for what there is"
    if error.status_code == 405:
        reply = refusal("wrong-method", "this path takes another method", fix)
        return response(reply._replace(headers=error.headers))
    return response(refusal("not-found", "there is no such path", fix))


async def _bad_query(_: Request, error: RequestValidationError) -> Response:
    fault = error.errors()[0]
    field = str(fault["loc"][-1])[:100]
    return response(
        refusal("invalid", fault["msg"], field=field, message=f"{field}: {fault['msg']}")
    )
