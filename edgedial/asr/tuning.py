"""The constants that tune recognition. Scores and costs are in nats."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RecognitionTuning:
    # When the listener looks at an utterance
    long_utterance_seconds: float = 8
    growth_between_looks: float = 1.5  # of a long utterance
    second_look_frames: int = 11  # of silence. Few pauses in a sentence are longer, so a costly look is rarely wasted.
    # By the gate. Kitchen noise stays under it, and 9 in 10 words at 6 dB pass it.
    min_speech_probability: float = 0.95
    # A fainter sound is kept only for a text this likely that means something, or for this chance of "stop".
    min_faint_text_probability: float = 0.5
    min_faint_stop_probability: float = 0.03

    # Around the robot's own voice, and gaps in the sound
    clipped_seconds: float = 0.1  # after either, speech may be the middle of a sentence
    lookout_seconds: float = 0.6  # after the voice, for a "stop" that began in it
    kept_voice_letters: int = 500  # of the lines before the present one

    # Whisper's input
    peak: float = 0.9
    prompt_sentence_tokens: int = 100
    prompt_word_tokens: int = 80
    prompt_hint_tokens: int = 40
    prompt_candidates: int = 200  # the sampled sentences to choose from

    # Dereverberation, in frames of 16 ms. These were chosen on the `tuning` orders, in simulated rooms.
    early_frames: int = 2  # Reflections this early help more than they harm, and speech predicts itself that far.
    predicting_frames: int = 30  # More would fit the speech of a short utterance, and not its room.
    prediction_steps: tuple[int, ...] = (5, 8)  # for each guess at the speech's power. A third guess gains nothing.
    smoothing_bins: int = 5  # to each side: about the distance between a voice's harmonics, in all
    power_floor: float = 0.03  # of the mean, so that near-silence doesn't decide the fit
    probing_steps: int = 2
    # Dry speech stays under this, in noise too. A room that rings for 0.35 s gives about 0.04, and one of 0.7 s 0.08.
    min_reverberation: float = 0.03
    misleading_reverberation: float = 0.1  # from which the smallest model can be sure and wrong

    # Whisper's search
    beam: int = 5
    margin: float = (
        6.0  # behind the best, at which a reading is dropped: more than the detour that the best may yet pay
    )
    witness_margin: float = 1.0  # behind Whisper's favourite, within which free wording may be what was said
    min_skipped_words: int = 3  # Fewer may be one misheard word, as "you are" for "brew", and are the guide's to mend.
    min_sentence_words: int = 2  # the same, where Whisper hears several sentences: "I'm thirsty. Bring me a coke."
    min_swallowed_words: int = 4  # more than stand in their place. A misheard "americano" can be three words longer.
    rejoin_tokens: int = 2  # on which two readings must agree, to share their scores from there on
    max_rejoin_lag: int = 3  # the tokens by which one reading may be wordier than another that it rejoins
    open_choices: int = 3
    expected_choices: int = 6
    min_open_score: float = -5.0  # from which a token outside the templates is tried
    min_tokens: int = 6
    tokens_per_second: int = 7
    usual_ending_score: float = -1.5  # Whisper's, for ending where the speech does end
    # A reading pays for each second of sound that is left after the slack and its words.
    slack_seconds: float = 1.8
    slowest_word_seconds: float = 0.7
    unexplained_second_score: float = -2.0
    max_draft_tokens: int = 4
    max_quoted_tokens: int = 16  # of an earlier reading
    min_habit_share: float = 0.5  # a wrong guess costs about a third of what a right one saves

    # From Whisper's scores to transcripts. The fitted constants are in each model's description.
    sure_probability: float = 0.97  # from which no larger model is needed
    min_transcript_probability: float = 1e-3
    max_transcripts: int = 10

    # Vosk
    vosk_sentences: int = 1000
    vosk_alternatives: int = 5
    vosk_sharpness: float = 0.5  # from path scores to log odds
    # A grammar turns any sound into its own words. Unless the open reading agrees, it is never enough to act on.
    vosk_disputed_trust: float = 0.8
    vosk_head_start: float = 2  # of the grammar's score over the open one


tuning = RecognitionTuning()
