"""Short texts that arrive together are analysed together, as the network likes them."""

import asyncio
from collections import deque
from functools import partial

from syntagma.workbench.analysis import AnalyzeRequest, analyze_together
from syntagma.workbench.messages import Reply
from syntagma.workbench.pool import Pool

_BATCH = 40_000  # Characters.


class Batcher:
    """Nothing waits for company: a batch is what came while the workers were busy."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._waiting: deque[tuple[AnalyzeRequest, asyncio.Future[Reply]]] = deque()
        self._senders: list[asyncio.Task[None]] = []

    def analyze(self, request: AnalyzeRequest) -> asyncio.Future[Reply]:
        future: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, future))
        self._senders = [task for task in self._senders if not task.done()]
        if len(self._senders) < self._pool.most:
            self._senders.append(asyncio.create_task(self._send()))
        return future

    async def _send(self) -> None:
        while self._waiting:
            batch, size = [], 0
            while self._waiting and size < _BATCH:
                batch.append(self._waiting.popleft())
                size += len(batch[-1][0].text)
            result = await self._pool.run(partial(analyze_together, [each for each, _ in batch]))
            replies = [result] * len(batch) if isinstance(result, Reply) else result
            for (_, future), reply in zip(batch, replies, strict=True):
                if not future.done():
                    future.set_result(reply)
