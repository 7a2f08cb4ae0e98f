"""The calls of a robot's program, for asyncio."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any

from edgedial.protocol.calls import Ask, Call, Confirm, Listen, Speak
from edgedial.protocol.events import Answer, Ended, Plan, Result, Said, Verdict


class AsyncCalls:
    """The same calls with the same options, to be awaited. Cancelling the task cancels the call."""

    def __init__(
        self, submit: Callable[[Call], "Future[Result]"], cancel: Callable[["Future[Result] | None"], None]
    ) -> None:
        self._submit, self._cancel = submit, cancel

    def listen(self, text: str = "", **options: Any) -> Coroutine[None, None, Plan | Ended]:
        return self._awaited(Listen, text, options)

    def ask(self, text: str = "", **options: Any) -> Coroutine[None, None, Answer | Ended]:
        return self._awaited(Ask, text, options)

    def confirm(self, text: str, **options: Any) -> Coroutine[None, None, Verdict | Ended]:
        return self._awaited(Confirm, text, options)

    def say(self, text: str, **options: Any) -> Coroutine[None, None, Said | Ended]:
        return self._awaited(Speak, text, options)

    async def cancel(self) -> None:
        await asyncio.to_thread(self._cancel, None)

    async def _awaited(self, kind: type[Call], text: str, options: dict[str, Any]) -> Any:
        future = self._submit(kind(text=text, **options))
        try:
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            await asyncio.shield(asyncio.to_thread(self._cancel, future))
            raise
