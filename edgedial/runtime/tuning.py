"""The constants that tune the robot's loop. Times are in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RuntimeTuning:
    idle_wait: float = 0.05  # for sound or a job
    busy_wait: float = 0.01  # the same while the robot speaks, so that it notices the end of its line
    # Waking up costs more than the gate does, and it is only the end of an utterance that is urgent.
    doze: float = 0.2
    alert_after_speaking: float = 1  # with no doze, since a reply is due
    slice: float = 0.256  # of a backlog, after which the voice gets its turn
    echo: float = 0.1  # for the room to fall quiet after a line; people take longer than this to reply
    known_echo: float = 0.35  # the same for a voice that is taken out of the sound, where waiting costs nothing
    # The echo canceller must see each sound 120 ms before its echo. And behind PulseAudio, timestamps are 60 ms early.
    playback_lead: float = 0.192
    max_pause: float = 8  # of the voice, for someone who speaks over it
    max_pauses: int = 3  # in one line
    politeness: float = 2  # that a call waits for the user to finish, before it speaks over them
    kept_speech: float = 120  # longer than any backlog, so that the robot knows its own voice in it


tuning = RuntimeTuning()
