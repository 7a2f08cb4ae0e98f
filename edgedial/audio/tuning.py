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

    # In a recording, sound that runs into speech is speech too if it is this near the loudest, and over the quietest
    ringing_share: float = 10**-1.8
    ringing_over_floor: float = 100

    # A near speaker in the room's talk. Levels are powers, so 10 times is 10 dB.
    smoothing_frames: int = 3
    level_percentile: float = 95
    talk_frames: int = 190  # the latest 6 s of talk give its level,
    talk_lull_frames: int = 125  # until it has been silent for 4 s
    min_level_frames: int = 40  # of an utterance, before its own level is known
    level_update_frames: int = 8
    standing_out: float = 6.3  # 8 dB over the talk's level starts a turn. One voice seldom rises so far over itself.
    over_talk: float = 1.6  # 2 dB over it keeps the turn going
    onset_search_frames: int = 24  # back from the first loud sound, for the start of the turn,
    onset_gap_frames: int = 8  # across gaps up to this
    near_pre_roll_frames: int = 8
    min_talk_frames: int = 12  # less than this before the turn is not worth hearing
    talk_gap: float = 1e-3  # 30 dB under the talk is a gap in it
    talk_pause_frames: int = 9
    talk_wait_frames: int = 14
    fading_frames: int = 64  # speech that stays this long,
    fading: float = 8  # 9 dB under the speaker, is someone else's
    # Talk is heard in pieces, so that a "stop" in it comes out soon. A piece that asks for nothing is cut at the first
    # pause after this time, or with none at the second.
    talk_seconds: float = 1
    unbroken_talk_seconds: float = 5
    unknown_talk_seconds: float = (
        10  # the same when no talk came before. It may be a user who takes long to come to it.
    )
    min_command_in_talk: float = 0.3
    one_word_frames: int = 40  # up to this, a turn in the talk is tried again as "stop",
    sure_word: float = 0.95  # unless it is this surely something else
    hinted_stop: float = 0.3
    overlap_frames: int = 16

    # Noise, in dB from an utterance's quiet frames to its loud ones
    clear_decibels: float = 20
    drowned_decibels: float = 10


tuning = AudioTuning()


@dataclass(frozen=True)
class EchoTuning:
    """The constants of the echo canceller. Its frames too are 32 ms apart."""

    window: int = 2048  # samples. With shorter windows, more of a room's echo spills into other frequencies.
    hop: int = 512
    block: int = 3  # frames, after which the filters are fitted again
    taps: int = 24  # frames: the delay of the sound cards, and the room's echo after it
    smoothing_bins: int = 9

    # The fit
    memory: float = 0.92  # what each block keeps of the earlier ones
    weight_floor: float = 0.002
    faintest_echo: float = 1e-5  # as a share of what is played
    ridge: float = 0.08
    learning_blocks: int = 13  # the sound of which is held back, until the path is known
    rewound_memory: float = 0.3
    loading: float = 1e-4
    profile_floor: float = 1e-3
    shift_gain: float = 0.7
    drift_gain: float = 0.25
    drift_doubt: float = 100

    # What is left, as a share of the echo's power
    suppressed_leak: float = 0.02
    min_gain: float = 0.15
    echo_decay: float = 0.75  # per frame
    least_echo_share: float = 0.5  # of its mean, which counts even between words
    leak_frames: int = 40
    leak_percentile: float = 30
    over_leak: float = 10  # times the usual share is someone else,
    min_leak: float = 0.006  # within these bounds
    max_leak: float = 0.3
    onset_frames: int = 20  # The start of a line leaves more, since nothing came before it to learn from.
    min_leak_at_onset: float = 0.25

    @property
    def speech_bins(self) -> slice:
        """From 100 to 4,000 Hz."""
        return slice(self.window // 160, self.window // 4)


echo_tuning = EchoTuning()
