"""Finds the faults in a domain that its shape doesn't show: names that point nowhere, templates that can't work."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import chain, count, islice
from string import Formatter

from hassil.expression import Alternative, Expression, Group, ListReference, RuleReference, TextChunk

from edgedial.config.yaml_file import Fault, Place
from edgedial.domain import templates
from edgedial.domain.schema import PRONOUN, Conversation, DomainFile, Task
from edgedial.domain.templates import TemplateError
from edgedial.domain.vocabulary import Meaning, entry_phrases
from edgedial.errors import MAX_FAULTS, suggestion
from edgedial.language.text import plain_words
from edgedial.protocol.plan import UNLISTED

MAX_VOCABULARY = 100_000
MAX_EXPANSION = 300_000
MAX_TEMPLATE_PARTS = 1_000_000  # in all sentences, with their rules written out
ENOUGH_FAULTS = MAX_FAULTS + 5  # more than are shown, even if some are the same


def faults(spec: DomainFile, conversation: Conversation) -> list[Fault]:
    """List a domain's faults, each with its place in the file. If it is too large, that is the only one given."""
    return list(islice(_size_faults(spec), 1)) or list(islice(_content_faults(spec, conversation), ENOUGH_FAULTS))


def _content_faults(spec: DomainFile, conversation: Conversation) -> Iterator[Fault]:
    yield from chain(_list_faults(spec), _slot_faults(spec), _phrase_faults(spec), _prompt_faults(spec, conversation))
    yield from (rule_faults := list(islice(_rule_faults(spec), ENOUGH_FAULTS)))
    part_counter = count()
    for name, task in spec.tasks.items():
        yield from _task_faults(spec, name, task)
        if not rule_faults:  # else following a rule might never end
            yield from _sentence_faults(spec, name, task, part_counter)


def _size_faults(spec: DomainFile) -> Iterator[Fault]:
    """Check the number of phrases in all, since templates that are each within the limit may be too much together."""
    groups, total = _phrase_groups(spec), 0
    for name, entries in spec.lists.items():
        groups["lists", name] = [form for entry in entries for value in entry for form in (value, *entry[value])]
    for place, group in groups.items():
        for template in group:
            with suppress(TemplateError):
                total += min(templates.size(template), templates.MAX_PHRASES)
            if total > MAX_EXPANSION:
                yield place, f"the templates give more than {MAX_EXPANSION:,} phrases in all. Use fewer alternatives."


def _list_faults(spec: DomainFile) -> Iterator[Fault]:
    """Check the lists for reserved names, bad entries, phrases with two meanings, and their size."""
    size = 0
    for name, entries in spec.lists.items():
        if name in (PRONOUN, UNLISTED):
            yield ("lists", name), f'"{name}" has a meaning of its own. Give this list another name.'
        meanings: dict[tuple[str, ...], Meaning] = {}
        for index, entry in enumerate(entries):
            try:
                for phrase, meaning in entry_phrases(entry):
                    if (size := size + 1) > MAX_VOCABULARY:
                        yield ("lists", name), f"the lists hold more than {MAX_VOCABULARY:,} phrases. Shorten them."
                        return
                    other = meanings.setdefault(plain_words(phrase), meaning)
                    if plain_words(str(other)) != plain_words(str(meaning)):
                        raise TemplateError(f'"{phrase}" means both "{other}" and "{meaning}". Keep one.')
            except TemplateError as error:
                yield ("lists", name, index), str(error)


def _slot_faults(spec: DomainFile) -> Iterator[Fault]:
    """Check that each slot can take a value, and that its lists exist."""
    for name in spec.slots:
        slot = spec.slot(name)
        if not slot.lists and not slot.open:
            yield ("slots", name), f'slot "{name}" can take no value. Give it `lists`, or `open: true`.'
        for missing in (list_name for list_name in slot.lists if list_name not in spec.lists):
            message = f'slot "{name}" takes list "{missing}", which is not defined.'
            yield ("slots", name, "lists"), f"{message} {suggestion(missing, spec.lists)}"


def _phrase_groups(spec: DomainFile) -> dict[Place, list[str]]:
    """The templates that may refer to no list or rule, by their place: address words, acts and cues."""
    groups: dict[Place, list[str]] = {("address",): spec.address}
    groups |= {("acts", act): phrases for act, phrases in spec.acts.items()}
    groups |= {("slots", name, "cue"): [slot.cue] for name, slot in spec.slots.items() if slot.cue}
    groups |= {
        ("tasks", name, "together_cue"): [task.together_cue] for name, task in spec.tasks.items() if task.together_cue
    }
    return groups


def _phrase_faults(spec: DomainFile) -> Iterator[Fault]:
    """Check that each address word, act and cue can be read, and has a word to say."""
    for place, group in _phrase_groups(spec).items():
        for index, template in enumerate(group):
            try:
                if not all(map(plain_words, templates.phrases(template))):
                    raise TemplateError(f'"{template}" can be said with no word at all. Make a part required.')
            except TemplateError as error:
                yield (*place, index), str(error)


def _prompt_faults(spec: DomainFile, conversation: Conversation) -> Iterator[Fault]:
    """Check that each prompt replaces a known one, and uses that one's {fields}."""

    def fields(prompt: str) -> set[tuple[str | None, ...]]:
        return {(name, form, cast) for _, name, form, cast in Formatter().parse(prompt) if name is not None}

    for name, prompt in spec.prompts.items():
        if (usual := conversation.prompts.get(name)) is None:
            yield ("prompts", name), f'there is no prompt "{name}". {suggestion(name, conversation.prompts)}'
            continue
        try:
            fits = fields(prompt) == fields(usual) if name == "confirm" else fields(prompt) <= fields(usual)
        except ValueError:
            fits = False
        if not fits:
            yield ("prompts", name), f'prompt "{name}" has other {{fields}} than "{usual}". Use those.'


def _rule_faults(spec: DomainFile) -> Iterator[Fault]:
    """Check that each rule can be read, and that the rules it uses exist and form no loop."""
    uses = {}
    for name, template in spec.rules.items():
        try:
            references = templates.references(templates.parse(template))
            uses[name] = [
                _defined_rule(reference, spec.rules) for reference in references if isinstance(reference, RuleReference)
            ]
        except TemplateError as error:
            yield ("rules", name), str(error)
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        loop = error.args[1]
        yield ("rules", loop[0]), f"rules use each other in a loop: {' > '.join(loop)}. Break it."


def _task_faults(spec: DomainFile, name: str, task: Task) -> Iterator[Fault]:
    """Check that the slots which a task names exist."""
    known = spec.slots.keys() | spec.lists.keys()
    for slot in (slot for slot in task.slots if slot not in known):
        key, verb = ("optional", "takes") if slot in task.optional else ("required", "requires")
        message = f'task "{name}" {verb} slot "{slot}", which is not defined.'
        yield ("tasks", name, key), f"{message} {suggestion(slot, known)}"
    for key, slots in ("implied", task.implied), ("defaults", task.defaults), ("together", task.together):
        for slot in (slot for slot in slots if slot not in task.slots):
            yield ("tasks", name, key), f'task "{name}" has no slot "{slot}". {suggestion(slot, task.slots)}'


def _sentence_faults(spec: DomainFile, name: str, task: Task, part_counter: Iterator[int]) -> Iterator[Fault]:
    """Check a task's sentences and its `say`. `part_counter` counts the parts of all tasks' templates."""
    places: dict[Place, str] = {("sentences", index): sentence for index, sentence in enumerate(task.sentences)}
    for place, template in (places | ({("say",): task.say} if task.say else {})).items():
        try:
            if _SentenceCheck(spec, name, part_counter).may_be_empty(templates.parse(template)) and place != ("say",):
                raise TemplateError(f'"{template}" can be said with no word at all. Make a part required.')
        except TemplateError as error:
            yield ("tasks", name, *place), str(error)


class _SentenceCheck:
    """Walks one template of a task, through its rules, and checks each reference on the way."""

    def __init__(self, spec: DomainFile, task: str, part_counter: Iterator[int]) -> None:
        self._spec, self._task, self._part_counter = spec, task, part_counter

    def may_be_empty(self, expression: Expression, depth: int = 0) -> bool:
        """Whether `expression` can be said with no word at all. Raises TemplateError at a bad reference."""
        if next(self._part_counter) > MAX_TEMPLATE_PARTS or depth > 4 * templates.MAX_NESTING:
            raise TemplateError("with their rules written out, the templates are too long or deep. Simplify them.")
        if isinstance(expression, TextChunk):
            return not plain_words(expression.text)
        if isinstance(expression, RuleReference):
            rule = self._spec.rules[_defined_rule(expression, self._spec.rules)]
            return self.may_be_empty(templates.parse(rule), depth + 1)
        if isinstance(expression, ListReference):
            self._check_slot(expression)
            return False
        assert isinstance(expression, Group)
        empty = [self.may_be_empty(item, depth + 1) for item in expression.items]
        return any(empty) if isinstance(expression, Alternative) else all(empty)

    def _check_slot(self, reference: ListReference) -> None:
        slot, only, _ = templates.reference_parts(reference)
        slots, lists = self._spec.tasks[self._task].slots, [*self._spec.slot(slot).lists, PRONOUN]
        if slot not in slots:
            message = f'task "{self._task}" has no slot "{slot}" under `required` or `optional`.'
            raise TemplateError(f"{message} {suggestion(slot, slots)}")
        if only and only not in lists:
            raise TemplateError(f'slot "{slot}" doesn\'t take list "{only}". {suggestion(only, lists)}')


def _defined_rule(reference: RuleReference, rules: Mapping[str, str]) -> str:
    """The name of the rule that `reference` points to. Raises TemplateError if there is no such rule."""
    if (name := reference.rule_name) not in rules:
        raise TemplateError(f"rule <{name}> is not defined. {suggestion(name, rules)}")
    return name
