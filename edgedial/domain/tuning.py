"""The constants that tune how a domain guides the recognizer and matches misspelt values."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DomainTuning:
    # What a reading pays for leaving the templates, in nats
    detour_cost: float = 5.5
    open_detour_cost: float = 4.3  # where the domain expects names that it doesn't list
    breaking_off_cost: float = 3.0  # people do, and a higher cost would have the recognizer make up the rest

    # The chance that a sampled sentence leaves an optional part out. These are often articles, which people do say.
    omission_probability: float = 0.2

    letters_for_one_typo: int = 5
    letters_for_two_typos: int = 9


tuning = DomainTuning()
