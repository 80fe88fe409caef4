"""`syntagma serve`."""

from typing import Annotated

from click import BadParameter

from syntagma.cli.output import say
from syntagma.cli.signatures import Option
from syntagma.workbench import limits


def serve(
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    host: Annotated[
        str, Option(metavar="H", help="The address to listen on. There is no password.")
    ] = "127.0.0.1",
    index: Annotated[
        str | None, Option(metavar="DIR", help="An index from `syntagma index`, to query.")
    ] = None,
    timeout: Annotated[
        float, Option(metavar="S", help="Stop a request after S seconds.")
    ] = limits.SECONDS,
    memory: Annotated[
        int, Option(metavar="MB", min=512, help="Stop a request that needs more memory.")
    ] = limits.MEMORY // limits.MB,
) -> None:
    """Open the workbench: a page for your browser, and its JSON API.

    \b
    Examples:
      syntagma serve
      syntagma serve --port 8080 --index papers.index
    """
    from syntagma.workbench import server

    if not 0 < timeout < float("inf"):
        raise BadParameter("it must be above 0", param_hint="--timeout")
    if not host.strip():  # It would stand for every address.
        raise BadParameter("it is empty", param_hint="--host")

    def announce(address: str) -> None:
        say(f"The workbench is at {address}  (Ctrl-C stops it)")

    most = memory * limits.MB
    server.serve(host, port, index=index, timeout=timeout, memory=most, on_ready=announce)
