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
    remembered_utterances: int = 3  # for CopyT5. Five are slower, and no more accurate.


tuning = DialogueTuning()
