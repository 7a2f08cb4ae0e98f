"""When an utterance ends, from made-up frames and verdicts."""

import numpy as np
import pytest

from edgedial.audio.endpointer import Endpointer, Signal
from edgedial.audio.gate import FRAME
from edgedial.audio.ringing import with_ringing_speech
from edgedial.audio.tuning import tuning

TONE = np.sin(np.arange(FRAME, dtype=np.float32))
LOUD, FADED, SILENT = (1, 0.99), (0.01, 0.99), (0, 0.01)


def frames_to_the_end(after_speech):
    endpointer = Endpointer()
    endpointer.wait = tuning.short_wait_frames
    signals = [endpointer.push(level * TONE, speech)[1] for level, speech in [LOUD] * 10 + after_speech + [SILENT] * 20]
    return signals.index(Signal.END) - 9


@pytest.mark.parametrize("tail", range(tuning.max_tail_frames + 1))
def test_a_faded_tail_counts_as_silence(tail):
    assert frames_to_the_end([FADED] * tail) == tuning.short_wait_frames


def test_quiet_speech_is_waited_for():
    assert frames_to_the_end([FADED] * 30) == 30 + tuning.short_wait_frames - tuning.max_tail_frames


def test_a_word_that_starts_as_the_wait_ends_is_kept():
    pause = [SILENT] * (tuning.short_wait_frames - 1)
    assert frames_to_the_end([*pause, (0.1, 0.3), LOUD]) == 2 * tuning.short_wait_frames + 1
    assert frames_to_the_end([*pause, (0.1, 0.3)]) == tuning.short_wait_frames + 1


def wait_after(frames, finished):
    endpointer = Endpointer()
    for level, speech in frames:
        endpointer.push(level * TONE, speech)
    endpointer.expect_end(finished)
    return endpointer.wait


def test_a_halting_speaker_gets_longer_unless_the_command_is_whole():
    fluent, halting = [LOUD] * 10, [LOUD] * 10 + [SILENT] * tuning.halting_pause_frames + [LOUD] * 10
    assert (
        tuning.short_wait_frames
        < wait_after(fluent, 0.7)
        < wait_after(halting, 0.7)
        < wait_after(halting, 0)
        == tuning.long_wait_frames
    )
    assert wait_after(halting, 1) == tuning.short_wait_frames
    assert wait_after(halting + [SILENT] * 2 * tuning.long_wait_frames + fluent, 0.7) == wait_after(fluent, 0.7)


def test_in_a_recording_loud_sound_that_runs_into_speech_is_speech_and_a_lone_bang_is_not():
    heard = [SILENT] * 9 + [(0.5, 0.1), LOUD, (0.5, 0.1), (0.01, 0.1), SILENT, (1, 0.1), SILENT]
    raised = with_ringing_speech(np.array([level * TONE for level, _ in heard]), [chance for _, chance in heard])
    assert [number for number, chance in enumerate(raised) if chance > 0.5] == [9, 10, 11]
