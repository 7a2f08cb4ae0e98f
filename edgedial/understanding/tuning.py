"""The constants that tune understanding."""

from dataclasses import dataclass


@dataclass(frozen=True)
class UnderstandingTuning:
    # Costs only rank the ways through the templates. Each comment gives a case that it settles.
    listed_value_cost: int = -1  # "a" is a quantity rather than an article
    new_command_cost: int = 5  # in a reply, "a tea" is an answer, and "a tea too" a command
    phrase_act_cost: int = 6  # in a domain with a task "pause", the word means that task
    cut_short_cost: int = 20
    unlisted_value_cost: int = 30
    unlisted_word_cost: int = 10
    unlisted_option_cost: int = 30  # "chai latte" is an unlisted drink, and no latte of size "chai"
    ignored_rest_cost: int = 1000  # "no, that's not what I meant" still says no
    max_unlisted_words: int = 3
    max_tied_matches: int = 12

    guess_trust: float = 0.7  # in a reading with an unlisted value, or that broke off: enough to ask, too little to act
    # The chance that a sentence is over
    finished_after_lead_in: float = 0.5  # people pause after "robot" and "no"
    finished_with_room_for_more: float = 0.7  # two slots may follow: people pause before "with milk and sugar"
    # The weight of a reading against others of the same text
    senseless_correction_weight: float = 1e-9
    dangling_pronoun_weight: float = 0.01
    requested_slot_weight: float = 1000
    named_step_weight: float = 100  # "no, two coffees" is about the coffee
    empty_slot_weight: float = 0.01  # a correction is about something that was read back
    optional_slot_weight: float = 0.3  # "no, the office" is about where to, rather than where from
    max_free_answer_words: int = 6
    min_correction_probability: float = 0.3  # of a plan that is on its way. Stopping by mistake costs little.

    # BERT. Below this, an unprompted request for something unlisted is most likely chatter.
    min_unlisted_request_probability: float = 0.9

    # CopyT5
    beam: int = 4
    min_share_of_best: float = 0.03  # of a hypothesis in the beam
    min_act_probability: float = 0.005
    min_beam_coverage: float = 0.85  # enough to ask, too little to act
    snap_similarity: int = 90  # in percent, from which a name is taken for a listed one
    grounded_similarity: int = 60  # below which nobody said it


tuning = UnderstandingTuning()
