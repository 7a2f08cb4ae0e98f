"""From a domain's name or path to a checked, compiled domain."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from edgedial.domain.checks import faults
from edgedial.domain.grammar import Grammar, GrammarTooLargeError
from edgedial.domain.guide import Guide
from edgedial.domain.schema import VERSION, Conversation, DomainFile
from edgedial.domain.vocabulary import Vocabulary
from edgedial.errors import InputError
from edgedial.yaml_file import YamlFile

BUNDLED = Path(__file__).parents[1] / "domains"


@dataclass(frozen=True, eq=False)
class Domain:
    path: Path
    spec: DomainFile
    prompts: Mapping[str, str]
    vocabulary: Vocabulary
    grammar: Grammar
    guide: Guide


def load_domain(source: str | Path = "home") -> Domain:
    """Load a bundled domain by name, or a domain file. An InputError lists every fault, by line."""
    file = YamlFile(_find(source))
    spec, conversation = file.validated(DomainFile, VERSION), _conversation()
    if found := faults(spec, conversation):
        raise file.error(found)
    vocabulary = Vocabulary(spec)
    for name, task in spec.tasks.items():
        for slot, default in task.defaults.items():
            if not vocabulary.lookup(slot, default):
                message = f'the default "{default}" is in no list of slot "{slot}". Add it to one.'
                raise file.error([(("tasks", name, "defaults", slot), message)])
    try:
        grammar = Grammar(spec, conversation, vocabulary)
    except GrammarTooLargeError as error:
        raise file.error([(("tasks", error.task or ""), str(error))]) from error
    guide = Guide(spec, vocabulary, grammar)
    return Domain(file.path, spec, conversation.prompts | spec.prompts, vocabulary, grammar, guide)


def bundled_domains() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUNDLED.glob("*.yaml"))}


def _find(source: str | Path) -> Path:
    bundled = bundled_domains()
    if isinstance(source, str) and source in bundled:
        return bundled[source]
    if not Path(source).exists():
        raise InputError(f"{source}: no such domain file. The bundled domains are {', '.join(bundled)}.")
    return Path(source)


@cache
def _conversation() -> Conversation:
    return YamlFile(BUNDLED / "shared" / "conversation.yaml").validated(Conversation, VERSION)
