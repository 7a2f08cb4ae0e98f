"""The constants that tune the gate, the endpointer and the measure of noise. A frame lasts 32 ms."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AudioTuning:
    # The gate
    awake_frames: int = 16  # for which Silero runs after any sign of speech
    warm_up_frames: int = 4  # that Silero hears first when it is woken
    # After speech, Silero's memory is cleared. With it, it goes deaf to short words over the hours.
    resting_frames: int = 60
    # Both detectors miss quiet speech, so it is raised to a level. Slowly: noise that swells sounds like speech.
    target_peak: float = 0.1
    max_gain: float = 100
    peak_decay_per_frame: float = 0.998
    # Raised like that, a quiet room's hum wakes Silero all the time. So sound that stays near its floor wakes nothing.
    max_hum_peak: float = 0.01
    max_hum_over_floor: float = 2.5
    lowest_floor: float = 1e-5
    floor_rise_per_frame: float = 1.05

    # The endpointer
    start_probability: float = 0.5
    continue_probability: float = 0.65  # higher, as noise keeps the gate half open for a while after speech
    faded_power_share: float = 10**-2.5  # of the loudest frame. The gate stays open on such a tail, but it is silence.
    # A speech probability over the first, and this many times the last frame's, may be a word starting.
    rising_probability: float = 0.1
    rising_factor: float = 1.2
    onset_frames: int = 3  # of speech, to start an utterance; a clatter is shorter
    pre_roll_frames: int = 14
    pause_frames: int = 5  # of silence, after which recognition starts
    max_tail_frames: int = 3  # a longer tail is quiet speech
    short_wait_frames: int = 9
    long_wait_frames: int = 28
    halting_pause_frames: int = 5  # an earlier pause of this length doubles any extra wait

    # Noise, in dB from an utterance's quiet frames to its loud ones
    clear_decibels: float = 20
    drowned_decibels: float = 10


tuning = AudioTuning()
