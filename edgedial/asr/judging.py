"""How hard to listen to a take. The smaller model's first look does for much of what an open microphone hears."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from edgedial.asr import Expectation
from edgedial.asr.take import Take
from edgedial.asr.tuning import tuning
from edgedial.audio.tuning import tuning as audio_tuning
from edgedial.language.english import STOP_HINTS
from edgedial.language.text import repeats
from edgedial.protocol.events import Transcript


class Impression(Protocol):
    """What an utterance seems so far: the chances that it is over, that it says to stop, and that it is a command."""

    @property
    def finished(self) -> float: ...

    @property
    def stopping(self) -> float: ...

    @property
    def editing(self) -> float: ...


Impressions = Callable[[Sequence[Transcript]], Impression]


@dataclass(frozen=True)
class Judge:
    expectation: Callable[[], Expectation]
    impression: Impressions

    def first_look(self, take: Take, is_faint: bool) -> list[Transcript]:
        """The rough transcripts. A sound that the gate doubts, and that means nothing, is clatter and has none."""
        transcripts = take.transcripts(rough=True)
        return [] if is_faint and not self.means_something(transcripts) else transcripts

    def full_look(self, take: Take, is_faint: bool, is_talk: bool, is_drowned: bool) -> list[Transcript]:
        """The best transcripts. Talk gets them only if it seems to mean something, and the robot's voice for a stop."""
        rough = self.first_look(take, is_faint)
        if (is_faint and not rough) or (is_talk and not self.means_something(rough)):
            return rough
        return rough if is_drowned and not self._may_stop(rough) else take.transcripts(rough=False)

    def as_stop(self, take: Take, transcripts: list[Transcript], own_line: str) -> list[Transcript]:
        """Among other voices, Whisper takes one "stop" in eight for another word. So it tries again, with a hint."""
        if transcripts:
            is_sure = transcripts[0].probability > audio_tuning.sure_word and self.means_something(transcripts)
            if is_sure or repeats(transcripts[0].text, own_line):
                return transcripts
        hinted = take.part(hints=STOP_HINTS).transcripts(rough=False)
        to_beat = max(self.impression(transcripts).stopping, audio_tuning.hinted_stop)
        return hinted if self.impression(hinted).stopping > to_beat else transcripts

    def means_something(self, transcripts: Sequence[Transcript]) -> bool:
        likely = (heard.text for heard in transcripts if heard.probability >= tuning.min_faint_text_probability)
        return any(map(self.expectation().meaning, likely)) or self._may_stop(transcripts)

    def _may_stop(self, transcripts: Sequence[Transcript]) -> bool:
        return self.impression(transcripts).stopping >= tuning.min_faint_stop_probability
