"""The shape of a domain file. docs/domains.md explains each key."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from edgedial.config.yaml_file import Section
from edgedial.protocol.calls import Confirmation

VERSION = 1
PRONOUN = "pronoun"  # the list that each slot makes of its own pronouns
SpokenAct = Literal["affirm", "negate", "forbid", "restart", "repeat", "stop", "greet", "thank", "bye"]
# The trained models know the acts above. These come from phrases alone.
PhraseAct = Literal["cancel", "wait", "resume", "aside", "enough", "status", "abilities", "availability"]


def _listed(given: Any) -> Any:
    return given if isinstance(given, list) else [given] if given else []


def _with_aliases(given: Any) -> Any:
    return {given: []} if isinstance(given, str) else given


def _entries(given: Any) -> Any:
    return [{value: aliases} for value, aliases in given.items()] if isinstance(given, dict) else _listed(given)


Texts = Annotated[list[str], BeforeValidator(_listed)]
Entry = Annotated[dict[str, Texts], BeforeValidator(_with_aliases)]
Lists = dict[str, Annotated[list[Entry], BeforeValidator(_entries)]]
Probability = Annotated[float, Field(ge=0, le=1)]


class Slot(Section):
    lists: Texts = Field(default_factory=list)
    open: bool = False
    pronouns: Texts = Field(default_factory=list)
    padding: Texts = Field(default_factory=list)
    cue: str = ""
    ask: str = ""
    say: dict[str, str] = Field(default_factory=dict)


class Task(Section):
    required: Texts = Field(default_factory=list)
    optional: Texts = Field(default_factory=list)
    implied: Texts = Field(default_factory=list)
    defaults: dict[str, str] = Field(default_factory=dict)
    together: Texts = Field(default_factory=list)
    together_cue: str = ""
    confirm: Confirmation | None = None
    sentences: Annotated[Texts, Field(min_length=1)]
    say: str = ""

    @property
    def requirements(self) -> list[list[str]]:
        """Each requirement is met by any one of its slots."""
        return [[slot.strip() for slot in either.split("|")] for either in self.required]

    @property
    def slots(self) -> list[str]:
        return [slot for either in self.requirements for slot in either] + self.optional

    def missing(self, filled: Collection[str], cued: bool = False) -> list[list[str]]:
        """One of the slots that go `together`, or their cue, calls for them all."""
        due = self.together if cued or any(slot in filled for slot in self.together) else []
        needs = self.requirements + [[slot] for slot in due]
        return [either for either in needs if not any(slot in filled for slot in either)]


class Thresholds(Section):
    slot: Probability = 0.5
    task: Probability = 0.9
    stale: Annotated[float, Field(gt=0)] = 30  # seconds


class DomainFile(Section):
    version: int
    model: str = ""
    wordings: str = ""
    confirm: Confirmation = "unsure"
    carry_over: bool = False
    lists: Lists = Field(default_factory=dict)
    slots: dict[str, Slot] = Field(default_factory=dict)
    rules: dict[str, str] = Field(default_factory=dict)
    tasks: Annotated[dict[str, Task], Field(min_length=1)]
    address: Texts = Field(default_factory=list)
    only_addressed: bool = False
    acts: dict[Literal[SpokenAct, PhraseAct], Texts] = Field(default_factory=dict)
    prompts: dict[str, str] = Field(default_factory=dict)
    thresholds: Thresholds = Thresholds()

    def slot(self, name: str) -> Slot:
        """A slot takes the list of its own name unless it names others, and then needs no entry."""
        slot = self.slots.get(name, Slot())
        return slot if slot.lists or name not in self.lists else slot.model_copy(update={"lists": [name]})


class Conversation(Section):
    """The phrases and prompts that all domains share."""

    version: int
    acts: dict[Literal[SpokenAct, PhraseAct], Texts]
    openers: Texts
    closers: Texts
    joiners: Texts
    corrections: Texts
    denials: Texts
    removals: Texts
    replacing: Texts
    choices: Texts
    answering: str
    articles: Texts
    assent: Texts
    prompts: dict[str, str]
