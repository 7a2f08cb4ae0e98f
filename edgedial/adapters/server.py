"""The Unix socket: JSON lines, with events going out and calls coming in. docs/service.md has the protocol."""

import asyncio
import json
import socket
import threading
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from edgedial.errors import EdgedialError, InputError
from edgedial.protocol import codec as protocol
from edgedial.protocol.calls import invalid
from edgedial.protocol.events import Event, Plan, Result, Stop, rounded
from edgedial.runtime.robot import Robot

MAX_CLIENTS = 32
MAX_CALLS = 32  # under way, for each client
MAX_UNREAD = 1_000_000  # bytes
REQUESTS_PER_SECOND, BURST = 200, 200  # past which a client's requests wait
KEPT_PLANS = 100


class Server:
    """Runs in a thread of its own, so that no client can hold up the robot."""

    def __init__(self, path: Path, robot: Robot) -> None:
        self._path, self._robot, self._socket = path, robot, _bound(path)
        self._clients: dict[asyncio.StreamWriter, dict[Any, Future[Result]]] = {}
        self._plans: deque[tuple[Plan, float]] = deque(maxlen=KEPT_PLANS)
        self._last_stop = float("-inf")
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=[self._serve()], daemon=True)
        self._thread.start()
        robot.on_event.append(lambda event: self._loop.call_soon_threadsafe(self._broadcast, event))

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()
        self._loop.close()
        self._path.unlink(missing_ok=True)

    async def _serve(self) -> None:
        server = await asyncio.start_unix_server(self._talk, sock=self._socket, limit=protocol.MAX_LINE)
        await self._closing.wait()
        server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _talk(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        calls = self._clients[writer] = {}
        try:
            if len(self._clients) > MAX_CLIENTS:
                return self._send(writer, {"event": "error", "error": f"More than {MAX_CLIENTS} clients."})
            self._send(writer, {"event": "hello", "protocol": protocol.VERSION})
            allowed_at = 0.0
            while line := await reader.readline():
                now = time.monotonic()
                allowed_at = max(allowed_at, now - BURST / REQUESTS_PER_SECOND) + 1 / REQUESTS_PER_SECOND
                await asyncio.sleep(allowed_at - now)
                if line.strip():
                    await self._answer(line, writer)
        except ValueError:
            self._send(writer, {"event": "error", "error": f"A line may have {protocol.MAX_LINE:,} bytes."})
        except (OSError, asyncio.CancelledError):
            pass
        finally:
            del self._clients[writer]
            for call in calls.values():
                self._robot.control("cancel", call=call)
            writer.close()

    async def _answer(self, line: bytes, writer: asyncio.StreamWriter) -> None:
        calls, name = self._clients[writer], None
        try:
            envelope = protocol.Envelope.model_validate_json(line)
            name, request = envelope.id, protocol.REQUESTS.validate_python(envelope.model_extra)
            if isinstance(request, protocol.Missed):
                self._send(writer, {"event": "result", "id": name, "result": {"plans": self._missed(request.after)}})
            elif isinstance(request, protocol.Control):
                arguments = {field: value for field, value in request if field != "call"}
                if isinstance(request, protocol.Cancel):
                    arguments = {"call": None if request.target is None else calls.get(request.target, Future())}
                await asyncio.wrap_future(self._robot.control(request.call, **arguments))
                self._send(writer, {"event": "result", "id": name, "result": None})
            elif len(calls) >= MAX_CALLS or name in calls:
                raise InputError(f"A client may have {MAX_CALLS} calls under way, each with its own id.")
            else:
                calls[name] = self._robot.submit(request)
                asyncio.wrap_future(calls[name]).add_done_callback(lambda done: self._resolve(writer, name, done))
        except (ValidationError, EdgedialError) as error:
            explained = invalid(error) if isinstance(error, ValidationError) else error
            self._send(writer, {"event": "error", "id": name, "error": str(explained)[:2000]})

    def _resolve(self, writer: asyncio.StreamWriter, name: Any, done: "asyncio.Future[Result]") -> None:
        self._clients.get(writer, {}).pop(name, None)
        if error := done.exception():
            self._send(writer, {"event": "error", "id": name, "error": str(error)})
        else:
            self._send(writer, {"event": "result", "id": name, "result": done.result().to_json()})

    def _missed(self, after: str | None) -> list[dict[str, Any]]:
        """Never as `plan` events, so that no client acts on an old plan unawares."""
        start = next((at + 1 for at, (plan, _) in enumerate(self._plans) if plan.id == after), 0)
        return [
            {"plan": plan.to_json(), "age": rounded(time.monotonic() - sent), "stopped": self._last_stop >= sent}
            for plan, sent in list(self._plans)[start:]
        ]

    def _broadcast(self, event: Event) -> None:
        if isinstance(event, Plan):
            self._plans.append((event, time.monotonic()))
        elif isinstance(event, Stop):
            self._last_stop = time.monotonic()
        fields = event.to_json() | {"time": round(time.time(), 3)}
        for writer in self._clients:
            self._send(writer, fields)

    def _send(self, writer: asyncio.StreamWriter, fields: dict[str, Any]) -> None:
        if writer.transport.get_write_buffer_size() > MAX_UNREAD:
            writer.transport.abort()
        elif not writer.is_closing():
            writer.write(json.dumps(fields).encode() + b"\n")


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
