"""The calls of a robot's program, for asyncio."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from edgedial.protocol.calls import call_of
from edgedial.protocol.events import Answer, Ended, Plan, Said, Verdict
from edgedial.runtime.api import Calls


class AsyncCalls:
    """The same calls with the same options, to be awaited. Cancelling the task cancels the call."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls

    def listen(self, text: str = "", **options: Any) -> Coroutine[None, None, Plan | Ended]:
        return self._awaited("listen", text, options)

    def ask(self, text: str = "", **options: Any) -> Coroutine[None, None, Answer | Ended]:
        return self._awaited("ask", text, options)

    def confirm(self, text: str, **options: Any) -> Coroutine[None, None, Verdict | Ended]:
        return self._awaited("confirm", text, options)

    def say(self, text: str, **options: Any) -> Coroutine[None, None, Said | Ended]:
        return self._awaited("say", text, options)

    async def cancel(self) -> None:
        await asyncio.to_thread(self._calls.cancel)

    async def _awaited(self, kind: str, text: str, options: dict[str, Any]) -> Any:
        future = self._calls.submit(call_of({"call": kind, "text": text, **options}))
        try:
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            await asyncio.shield(asyncio.to_thread(self._calls.cancel, future))
            raise
