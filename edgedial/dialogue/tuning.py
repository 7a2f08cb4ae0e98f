"""The constants that tune belief, policy and attention."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DialogueTuning:
    # What the user did
    min_stop_probability: float = 0.3  # stopping by mistake costs little, so this much outweighs any other act
    min_yes_probability: float = 0.8  # below it, the robot asks again
    yes_noise_share: float = 0.4  # of the noise's effect on a plan, since no question can confirm a yes
    min_command_probability: float = 0.1  # a command this unlikely is not asked about, but counts if it is heard again
    # Whisper likes to complete "go to the" by itself, so a small chance that the sentence broke off is a strong sign.
    broken_off_range: tuple[float, float] = (0.02, 0.1)

    # Belief
    min_belief: float = 1e-3
    worth_asking: float = 0.3  # a command or a needed value this likely is read back rather than ignored
    # Someone who restates part of a plan may want the rest or not. This keeps it, with doubt enough to ask.
    left_out_doubt: float = 0.3
    heard_before_weight: float = 3  # small, because a recognizer tends to make the same mistake twice
    refused_weight: float = 0.02

    # Questions
    min_rival_share: float = 0.3  # a rival with this share of the best value's belief is offered beside it,
    min_choice_coverage: float = 0.85  # if the two together are this likely
    max_repeats: int = 3  # of one question
    max_questions: int = 20
    max_named: int = 15  # tasks or values, in answer to "what can you do?"
    remembered_utterances: int = 3  # for CopyT5. Five are slower, and no more accurate.

    # Time, in seconds
    immediate_seconds: float = 10  # after the robot's line, for speech that isn't addressed to count as a reply to it
    reading_seconds: float = 0.9  # the least in which someone can take in a line
    decision_seconds: float = 10  # for the program to vet a plan, or to answer a turn
    max_lag_seconds: float = 5  # in a backlog, after which a command or a yes is asked about
    unbroken_speech_seconds: float = 1  # the gap within which the robot's next line is part of the same speech
    min_stop_over_voice: float = 0.5  # the probability of a "stop" in sound that holds the robot's own voice

    # Speech over the robot's voice, where that is taken out. These tell it from what is left of the voice.
    overlap_slack_seconds: float = 0.15  # timestamps are no better, and people do answer right at the end
    min_interruption_seconds: float = 1.1  # anything shorter counts only as a stop, a yes, a no or a command,
    min_brief_act: float = 0.7  # and only if it is this sure

    # The room's talk, counted in sentences that were not for the robot
    some_talk: float = 0.7
    min_talk: float = 1.7  # two in a row
    sentence_seconds: float = 3  # a longer utterance counts as several
    answered_stray_weight: float = 0.5
    talk_memory_seconds: float = 60  # in which a sentence fades to a third
    max_stray_command_probability: float = 0.75  # a guess at a command counts as one that was not understood
    kept_strays: int = 100
    lull_per_sentence: float = 2  # seconds of silence after which the talk is over,
    max_lull: float = 25  # up to this
    standing_out_decibels: float = 6  # over three quarters of the talk

    # Execution
    kept_jobs: int = 500
    kept_plans: int = 100  # that a program may still report on


tuning = DialogueTuning()
