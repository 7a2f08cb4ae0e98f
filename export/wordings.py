"""Files of extra wording, which only training reads."""

from pathlib import Path

from hassil.expression import ListReference, RuleReference
from pydantic import Field

from edgedial.config.bundled import bundled_domains
from edgedial.config.yaml_file import Fault, Place, Section, YamlFile
from edgedial.domain import templates
from edgedial.domain.loading import Domain
from edgedial.domain.schema import PRONOUN, SpokenAct, Texts
from edgedial.domain.templates import TemplateError
from edgedial.errors import suggestion

VERSION = 1
BUNDLED = Path(__file__).parent / "wording"
NOVEL = "novel"  # the list of made-up words


class Wordings(Section):
    version: int = VERSION
    values: dict[str, Texts] = Field(default_factory=dict)
    unlisted: dict[str, Texts] = Field(default_factory=dict)
    rules: dict[str, str] = Field(default_factory=dict)
    tasks: dict[str, Texts] = Field(default_factory=dict)
    sentences: Texts = Field(default_factory=list)
    preambles: Texts = Field(default_factory=list)
    forbidding: Texts = Field(default_factory=list)
    tails: Texts = Field(default_factory=list)
    chatter: Texts = Field(default_factory=list)


class General(Section):
    version: int
    openers: Texts
    closers: Texts
    joiners: Texts
    earlier: Texts
    later: Texts
    repairs: Texts
    hesitations: Texts
    callers: Texts
    forbidding: Texts
    forbidding_gerund: Texts
    forbidden: Texts
    contrasts: Texts
    gerund_openers: Texts
    narrating: Texts
    acts: dict[SpokenAct, Texts]
    answer_openers: Texts
    correcting: Texts
    agreeing: Texts
    denying: Texts
    dropping: Texts
    chatter: Texts


def load_general() -> General:
    return YamlFile(BUNDLED / "general.yaml").validated(General, VERSION)


def load_wordings(domain: Domain) -> Wordings:
    if not (name := domain.spec.wordings):
        return Wordings()
    file = YamlFile(BUNDLED / f"{name}.yaml" if name in bundled_domains() else domain.path.parent / name)
    wordings = file.validated(Wordings, VERSION)
    if faults := _faults(wordings, domain):
        raise file.error(faults)
    return wordings


def label_of(reference: ListReference) -> tuple[str, str] | None:
    """The slot and words of {slot=some words}."""
    slot, is_labelled, words = reference.list_name.partition("=")
    return (slot.strip(), words.strip()) if is_labelled else None


def _faults(wordings: Wordings, domain: Domain) -> list[Fault]:
    tasks = domain.spec.tasks
    groups: dict[Place, list[str]] = {("sentences",): wordings.sentences, ("preambles",): wordings.preambles}
    groups |= {("chatter",): wordings.chatter, ("tails",): wordings.tails, ("forbidding",): wordings.forbidding} | {
        ("rules", name): [rule] for name, rule in wordings.rules.items()
    }
    for key, section in ("values", wordings.values), ("unlisted", wordings.unlisted), ("tasks", wordings.tasks):
        groups |= {(key, name): texts for name, texts in section.items()}
    faults: list[Fault] = [
        (("tasks", name), f'there is no task "{name}". {suggestion(name, tasks)}')
        for name in wordings.tasks
        if name not in tasks
    ]
    for place, texts in groups.items():
        for index, text in enumerate(texts):
            try:
                found = list(templates.references(templates.parse(text)))
                if place == ("sentences",) and not text.lstrip().startswith("{@"):
                    raise TemplateError("a sentence must start with its first task, as in {@task}.")
                for reference in found:
                    _check(reference, wordings, domain)
            except TemplateError as error:
                faults.append(((*place, index), str(error)))
    return faults


def _check(reference: ListReference | RuleReference, wordings: Wordings, domain: Domain) -> None:
    spec = domain.spec
    slots = {slot for task in spec.tasks.values() for slot in task.slots}
    lists = {*spec.lists, *wordings.values, NOVEL, PRONOUN}
    if isinstance(reference, RuleReference):
        names = [("rule", reference.rule_name, {*wordings.rules, *spec.rules})]
    elif reference.is_capture:
        names = [("task", reference.list_name, set(spec.tasks))]
    elif label := label_of(reference):
        names = [("slot", label[0], slots)]
    else:
        slot, only, _ = templates.reference_parts(reference)
        names = [("slot", slot, slots), ("list", only, lists)] if only else [("slot or list", slot, slots | lists)]
    for kind, name, known in names:
        if name not in known:
            raise TemplateError(f'there is no {kind} "{name}". {suggestion(name, known)}')
