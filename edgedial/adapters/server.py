"""The Unix socket: JSON lines, with events going out and calls coming in. docs/service.md has the protocol."""

import asyncio
import socket
import threading
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from edgedial.errors import EdgedialError, InputError
from edgedial.protocol.calls import Call, Cancel, Missed, Request, RequestId, Subscribe
from edgedial.protocol.codec import (
    MAX_LINE,
    Failure,
    Hello,
    MissedPlan,
    MissedPlans,
    Success,
    decode_request,
    encode_line,
)
from edgedial.protocol.events import Event, Plan, Result, Stop, Topic
from edgedial.runtime.audience import is_wanted
from edgedial.runtime.robot import Robot

MAX_CLIENTS = 32
MAX_CALLS = 32  # under way, for each client
MAX_UNREAD = 1_000_000  # bytes
REQUESTS_PER_SECOND, BURST = 200, 200  # past which a client's requests wait
KEPT_PLANS = 100
MAX_ERROR = 2000  # characters


@dataclass(eq=False)
class _Peer:
    """A client, as the server knows it."""

    writer: asyncio.StreamWriter
    calls: dict[RequestId, "Future[Result]"] = field(default_factory=dict)  # under way
    topics: tuple[Topic, ...] = ()

    def send(self, line: bytes) -> None:
        if self.writer.transport.get_write_buffer_size() > MAX_UNREAD:
            self.writer.transport.abort()
        elif not self.writer.is_closing():
            self.writer.write(line)

    def refuse(self, name: RequestId, error: object) -> None:
        self.send(encode_line(Failure(name, str(error)[:MAX_ERROR])))

    def resolve(self, name: RequestId, done: "asyncio.Future[Result]") -> None:
        self.calls.pop(name, None)
        if error := done.exception():
            self.refuse(name, error)
        else:
            self.send(encode_line(Success(name, done.result())))


class Server:
    """Runs in a thread of its own, so that no client can hold up the robot."""

    def __init__(self, path: Path, robot: Robot) -> None:
        self._path, self._robot, self._socket = path, robot, _bound(path)
        self._peers: list[_Peer] = []
        self._plans: deque[tuple[Plan, float]] = deque(maxlen=KEPT_PLANS)
        self._last_stop = float("-inf")
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._subscribe()
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=[self._serve()], daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()
        self._loop.close()
        self._path.unlink(missing_ok=True)

    async def _serve(self) -> None:
        server = await asyncio.start_unix_server(self._talk, sock=self._socket, limit=MAX_LINE)
        await self._closing.wait()
        server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _talk(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._peers.append(peer := _Peer(writer))
        try:
            if len(self._peers) > MAX_CLIENTS:
                return peer.refuse(None, f"More than {MAX_CLIENTS} clients.")
            peer.send(encode_line(Hello()))
            allowed_at = 0.0
            while line := await reader.readline():
                now = time.monotonic()
                allowed_at = max(allowed_at, now - BURST / REQUESTS_PER_SECOND) + 1 / REQUESTS_PER_SECOND
                await asyncio.sleep(allowed_at - now)
                if line.strip():
                    await self._answer(peer, *decode_request(line))
        except ValueError:
            peer.refuse(None, f"A line may have {MAX_LINE:,} bytes.")
        except (OSError, asyncio.CancelledError):
            pass
        finally:
            self._peers.remove(peer)
            for call in peer.calls.values():
                self._robot.submit_cancel(call)
            if peer.topics:
                self._subscribe()
            writer.close()

    async def _answer(self, peer: _Peer, name: RequestId, request: Request | InputError) -> None:
        done: Future[Any]
        if isinstance(request, InputError):
            return peer.refuse(name, request)
        if isinstance(request, Call):
            return self._start(peer, name, request)
        if isinstance(request, Missed):
            return peer.send(encode_line(Success(name, self._missed(request.after))))
        if isinstance(request, Cancel):
            done = self._robot.submit_cancel(
                None if request.target is None else peer.calls.get(request.target, Future())
            )
        elif isinstance(request, Subscribe):
            peer.topics = request.events
            done = self._subscribe()
        else:
            done = self._robot.submit_control(request)
        try:
            await asyncio.wrap_future(done)
        except EdgedialError as error:
            return peer.refuse(name, error)
        peer.send(encode_line(Success(name, None)))

    def _start(self, peer: _Peer, name: RequestId, call: Call) -> None:
        if len(peer.calls) >= MAX_CALLS or name in peer.calls:
            return peer.refuse(name, f"A client may have {MAX_CALLS} calls under way, each with its own id.")
        peer.calls[name] = self._robot.submit(call)
        asyncio.wrap_future(peer.calls[name]).add_done_callback(lambda done: peer.resolve(name, done))

    def _subscribe(self) -> "Future[Any]":
        return self._robot.attach(self._receive, (topic for peer in self._peers for topic in peer.topics))

    def _missed(self, after: str | None) -> MissedPlans:
        """The plans after that one. They never come as `plan` events, so that no client acts on an old one unawares."""
        start = next((at + 1 for at, (plan, _) in enumerate(self._plans) if plan.id == after), 0)
        now, plans = time.monotonic(), list(self._plans)[start:]
        return MissedPlans(tuple(MissedPlan(plan, now - sent, self._last_stop >= sent) for plan, sent in plans))

    def _receive(self, event: Event) -> None:
        """Take an event over from the robot's thread."""
        if not self._closing.is_set():
            self._loop.call_soon_threadsafe(self._broadcast, event)

    def _broadcast(self, event: Event) -> None:
        if isinstance(event, Plan):
            self._plans.append((event, time.monotonic()))
        elif isinstance(event, Stop):
            self._last_stop = time.monotonic()
        line = encode_line(event, time=round(time.time(), 3))
        for peer in self._peers:
            if is_wanted(event, peer.topics):
                peer.send(line)


def _bound(path: Path) -> socket.socket:
    listener = socket.socket(socket.AF_UNIX)
    try:
        if path.is_socket():
            with socket.socket(socket.AF_UNIX) as probe, suppress(ConnectionRefusedError):
                probe.connect(str(path))
                raise InputError(f"{path}: another service is using this socket. Stop it, or choose another path.")
            path.unlink()
        listener.bind(str(path))
        # Before it listens, so that nobody else ever could connect.
        path.chmod(0o660)
        listener.listen()
    except OSError as error:
        listener.close()
        raise InputError(f"{path}: can't make the socket ({error.strerror or error}). Choose another path.") from error
    return listener
