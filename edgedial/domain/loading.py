"""From a domain's name or path to a checked, compiled domain."""

import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from edgedial.config.bundled import bundled_domains
from edgedial.config.yaml_file import Fault, YamlFile
from edgedial.domain.arena import read_arena
from edgedial.domain.checks import faults
from edgedial.domain.grammar import Grammar, GrammarTooLargeError
from edgedial.domain.guide import Guide
from edgedial.domain.phrasebook import Phrasebook
from edgedial.domain.resolving import Resolver
from edgedial.domain.schema import VERSION, Conversation, DomainFile, Entry, Lists
from edgedial.domain.templates import phrases
from edgedial.domain.vocabulary import Vocabulary
from edgedial.errors import InputError, suggestion
from edgedial.language import CONVERSATION
from edgedial.language.text import plain_words, printable
from edgedial.models.bundle import SHIPPED, SHIPPED_NAMES, Signature

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Domain:
    path: Path
    spec: DomainFile
    prompts: Mapping[str, str]
    vocabulary: Vocabulary
    grammar: Grammar
    guide: Guide
    resolver: Resolver
    phrasebook: Phrasebook

    @property
    def signature(self) -> Signature:
        return {name: task.slots for name, task in self.spec.tasks.items()}

    @property
    def model(self) -> Path | None:
        """The bundle that the domain names: a shipped one, or a path from the domain file."""
        if not (name := self.spec.model):
            return None
        own = self.path.parent / name
        is_shipped = name == "nlu" or (name.lower() in SHIPPED_NAMES.values() and not own.is_dir())
        return SHIPPED / name.lower() if is_shipped else own

    def with_lists(self, lists: Mapping[str, object]) -> "Domain":
        """This domain with some lists replaced. Entries are as in the file. A value that stays keeps its aliases."""

        def error(found: Iterable[Fault]) -> InputError:
            return InputError(*(f"{self.path}, with new lists: {message}" for _, message in found))

        if unknown := next((name for name in lists if name not in self.spec.lists), None):
            raise error([((), f'there is no list "{unknown}". {suggestion(unknown, self.spec.lists)}')])
        try:
            new = TypeAdapter(Lists).validate_python(lists)
        except ValidationError as wrong:
            raise error([((), 'a list must hold texts, or entries such as {"coke": ["cola"]}.')]) from wrong
        merged = {name: _with_old_aliases(entries, self.spec.lists[name]) for name, entries in new.items()}
        return _compiled(self.path, self.spec.model_copy(update={"lists": self.spec.lists | merged}), error)

    def with_aliases(self, entries: list[Entry]) -> list[Entry]:
        """`entries`, and the aliases that any list of this domain has for them."""
        return _with_old_aliases(entries, [entry for listed in self.spec.lists.values() for entry in listed])

    def changed(self, **keys: object) -> "Domain":
        """This domain with some keys of its file replaced."""

        def error(found: Iterable[Fault]) -> InputError:
            return InputError(*(message for _, message in found))

        return _compiled(self.path, self.spec.model_copy(update=keys), error)


def load_domain(source: str | Path = "home", arena: str | Path | None = None) -> Domain:
    """Load a bundled domain by name, or a domain file. An InputError lists the faults, by line."""
    file = YamlFile(_find(source))
    domain = _compiled(file.path, file.validated(DomainFile, VERSION), file.error)
    if arena is None:
        return domain
    read = read_arena(Path(arena))
    for remark in read.remarks:
        log.warning("%s", printable(remark))
    return domain.with_lists(read.lists)


def _compiled(path: Path, spec: DomainFile, error: Callable[[Iterable[Fault]], InputError]) -> Domain:
    shared = conversation()
    if found := faults(spec, shared):
        raise error(found)
    vocabulary = Vocabulary(spec)
    for name, task in spec.tasks.items():
        for slot, default in task.defaults.items():
            if not vocabulary.lookup(slot, default):
                message = f'the default "{default}" is in no list of slot "{slot}". Add it to one.'
                raise error([(("tasks", name, "defaults", slot), message)])
    try:
        grammar = Grammar(spec, shared, vocabulary)
    except GrammarTooLargeError as large:
        raise error([(("tasks", large.task or ""), str(large))]) from large
    guide, resolver = Guide(spec, vocabulary, grammar), Resolver(spec, vocabulary, grammar)
    return Domain(
        path, spec, shared.prompts | spec.prompts, vocabulary, grammar, guide, resolver, Phrasebook(spec, shared)
    )


def _with_old_aliases(entries: list[Entry], old: list[Entry]) -> list[Entry]:
    values = {plain_words(name): name for entry in entries for name in entry}
    taken = values.keys() | {plain_words(alias) for entry in entries for said in entry.values() for alias in said}
    kept = [
        {
            values[plain_words(name)]: [
                form for alias in aliases for form in phrases(alias) if plain_words(form) not in taken
            ]
        }
        for entry in old
        for name, aliases in entry.items()
        if aliases and plain_words(name) in values
    ]
    return entries + kept


def _find(source: str | Path) -> Path:
    bundled = bundled_domains()
    if isinstance(source, str) and source in bundled:
        return bundled[source]
    if not Path(source).exists():
        raise InputError(f"{source}: no such domain file. The bundled domains are {', '.join(bundled)}.")
    return Path(source)


@cache
def conversation() -> Conversation:
    return YamlFile(CONVERSATION).validated(Conversation, VERSION)
