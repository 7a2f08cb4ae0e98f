"""An open microphone's sound, with gaps in it, and with the robot's own voice."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from edgedial.asr.listener import Listener
from edgedial.asr.tuning import tuning
from edgedial.asr.utterance import Residue, Utterance
from edgedial.audio import RATE, Samples
from edgedial.audio.talk import Talk


class Caught(NamedTuple):
    utterance: Utterance
    began_ago: float  # in seconds of sound
    is_clipped: bool = False  # its start or end may be lost
    # If it is good for nothing but a "stop": what the robot was saying in it, or no text if a gap broke it off.
    drowned_by: str | None = None


class Stream:
    """Where the robot's voice has been taken out of the sound, one listener hears on through it.

    Otherwise the listener becomes a lookout for "stop" when the robot starts to speak, and a new one starts when it has
    finished. The lookout hears on for a moment after that, so a "stop" across either end of a line is heard whole.
    """

    def __init__(self, listen: Callable[[Talk], Listener]) -> None:
        self._listen, self._talk = listen, Talk()
        self._listener: Listener | None = None
        self._lookout: Listener | None = None
        self._line = ""  # the robot's, that the lookout hears
        self._lookout_seconds = 0.0  # that it has left
        self._is_broken = False
        self.unread = 0.0  # the seconds of the latest chunk that have yet to be heard

    @property
    def is_hearing(self) -> bool:
        """Whether an utterance is under way, the robot's own aside."""
        return self._listener is not None and self._listener.is_hearing

    def feed(self, samples: Samples, voice: str | Residue | None) -> Iterator[Caught | None]:
        """Hear a chunk, in which the robot says `voice`. Gives None now and then, as time passes."""
        residue, voice = (voice, None) if isinstance(voice, Residue) else (None, voice)
        if voice is not None:
            yield from self._give_way(voice)
        if lookout := self._lookout:
            self._lookout_seconds -= len(samples) / RATE if voice is None else 0
            for utterance in filter(None, lookout.feed(samples)):
                yield self._caught(lookout, utterance, self._line)
            if self._lookout_seconds <= 0:
                yield from self._dismiss_lookout()
        if voice is None:
            listener = self._listener = self._listener or self._listen(self._talk)
            for heard in listener.feed(samples, residue):
                self.unread = listener.unread
                yield self._caught(listener, heard) if heard else None

    def end(self) -> Iterator[Caught]:
        """The sound is over. The next starts afresh."""
        yield from self._dismiss_lookout()
        if listener := self._listener:
            yield from (self._caught(listener, utterance) for utterance in listener.flush())
        self._listener, self._is_broken, self._talk = None, False, Talk()

    def cut(self) -> Iterator[Caught]:
        """Sound was lost. Part of a command can be a wrong one, so an utterance under way can only stop the robot."""
        yield from self._dismiss_lookout()
        self._is_broken |= self._listener is not None
        self._lookout, self._listener, self._line = self._listener, None, ""
        yield from self._dismiss_lookout()

    def _give_way(self, voice: str) -> Iterator[Caught]:
        if (listener := self._listener) or not self._lookout:
            yield from self._dismiss_lookout()
            if listener and listener.is_pausing:
                # The voice would run into these words, so they are heard as they stand.
                for utterance in listener.flush():
                    yield self._caught(listener, utterance)._replace(is_clipped=True)
                listener = None
            self._lookout, self._listener, self._line, self._is_broken = (
                listener or self._listen(Talk()),
                None,
                "",
                True,
            )
            self._lookout.become_lookout()
        self._line = self._line if self._line.endswith(voice) else f"{self._line[-tuning.kept_voice_letters :]} {voice}"
        self._lookout_seconds = tuning.lookout_seconds

    def _dismiss_lookout(self) -> Iterator[Caught]:
        lookout, self._lookout = self._lookout, None
        if lookout:
            yield from (self._caught(lookout, utterance, self._line) for utterance in lookout.flush())

    def _caught(self, listener: Listener, utterance: Utterance, drowned_by: str | None = None) -> Caught:
        self.unread, start = listener.unread, utterance.heard.timings.speech_start
        return Caught(
            utterance,
            listener.seconds - start,
            utterance.is_cut or (self._is_broken and start < tuning.clipped_seconds),
            drowned_by,
        )
