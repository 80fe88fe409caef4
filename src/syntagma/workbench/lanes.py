"""Which requests share workers. None waits behind a request of a slower kind."""

import asyncio
from collections.abc import Callable

from pydantic import ValidationError
from starlette.requests import Request

from syntagma.pipeline.threads import usable_cores
from syntagma.workbench import limits
from syntagma.workbench.analysis import AnalyzeRequest
from syntagma.workbench.batching import Batcher
from syntagma.workbench.jobs import invalid
from syntagma.workbench.messages import Reply
from syntagma.workbench.pool import Pool

Call = Callable[[], Reply]

_MOST_ANALYSERS = 4  # About as many as the one process that speaks HTTP can keep busy.


class Lanes:
    """Texts have pools by their length, which tells their cost. All else may take any time."""

    def __init__(self, seconds: float, memory: int) -> None:
        self.seconds, self.memory = seconds, memory
        some, longer = min(usable_cores(), _MOST_ANALYSERS), limits.LONGER * seconds
        self.short = Pool(some, max(longer, limits.SECONDS), warm=some, memory=memory)
        # Short texts with pictures or costly layers. Few workers, since each loads the models.
        self.layered = Pool(max(some, 2), longer, yielding=True, memory=memory)
        self.medium = Pool(some, longer, yielding=True, memory=memory)
        self.long = Pool(2, longer, yielding=True, memory=memory)
        self.other = Pool(
            limits.AT_ONCE, seconds, warm=2, yielding=True, making_way=True, memory=memory
        )
        self._batcher = Batcher(self.short)

    async def analyze(self, request: Request, call: Call) -> Reply:
        if len(body := request.scope["body"]) <= limits.SHORT:
            try:
                asked = AnalyzeRequest.model_validate_json(body)
            except ValidationError as error:
                return invalid(error, AnalyzeRequest)
            if not asked.is_costly:
                return await self._batcher.analyze(asked)
        return await self.by_length(request, call)

    async def by_length(self, request: Request, call: Call) -> Reply:
        size = len(request.scope["body"])
        pool = self.long if size > limits.LONG else self.medium
        return await _while_wanted(pool if size > limits.SHORT else self.layered, request, call)

    async def run(self, request: Request, call: Call) -> Reply:
        return await _while_wanted(self.other, request, call)

    def close(self) -> None:
        for pool in (self.short, self.layered, self.medium, self.long, self.other):
            pool.close()


async def _while_wanted(pool: Pool, request: Request, call: Call) -> Reply:
    async def leaving() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    left = asyncio.create_task(leaving())
    try:
        return await pool.run(call, left.done)
    finally:
        left.cancel()
