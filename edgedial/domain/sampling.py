"""Makes random sentences from a domain's templates."""

from collections.abc import Iterator, Mapping
from random import Random

from hassil.expression import Alternative, Expression, Group, ListReference, Permutation, RuleReference, TextChunk

from edgedial.domain import templates
from edgedial.domain.schema import DomainFile
from edgedial.domain.tuning import tuning
from edgedial.domain.vocabulary import Vocabulary
from edgedial.language.english import plural, with_articles_mended


class Sampler:
    """Draws random commands of one domain."""

    def __init__(self, spec: DomainFile, vocabulary: Vocabulary) -> None:
        self._spec, self._vocabulary = spec, vocabulary

    def command(self, random: Random) -> str:
        """A random command of one step."""
        task = random.choice(list(self._spec.tasks.values()))
        parts = random_walk(
            templates.parse(random.choice(task.sentences)), self._spec.rules, random, tuning.omission_probability
        )
        text = "".join(part if isinstance(part, str) else self._random_phrase(part, random) for part in parts)
        return with_articles_mended(" ".join(text.split()))

    def value_words(self) -> list[str]:
        """The words of all listed values and aliases, as the domain writes them."""
        phrases = (phrase for name in self._spec.lists for phrase in self._vocabulary.list_phrases(name))
        return list(dict.fromkeys(word for phrase in phrases for word in phrase.split()))

    def _random_phrase(self, reference: ListReference, random: Random) -> str:
        """A random phrase that may fill `reference`."""
        slot, only, number = templates.reference_parts(reference)
        lists = [phrases for phrases in self._vocabulary.phrases(slot, only) if phrases]
        phrase = random.choice(random.choice(lists)) if lists else ""
        return plural(phrase) if phrase and number == templates.PLURAL else phrase


def random_walk(
    expression: Expression, rules: Mapping[str, str], random: Random, left_out: float
) -> Iterator[str | ListReference]:
    """Yield the text and the list references along one random way through a template.

    `left_out` is the chance that an optional part is skipped.
    """
    if isinstance(expression, TextChunk):
        yield expression.original_text
    elif isinstance(expression, ListReference):
        yield expression
    elif isinstance(expression, RuleReference):
        yield from random_walk(templates.parse(rules[expression.rule_name]), rules, random, left_out)
    else:
        assert isinstance(expression, Group)
        items = expression.items
        if isinstance(expression, Alternative) and expression.is_optional:
            items = [] if random.random() < left_out else [random.choice(items[:-1])]
        elif isinstance(expression, Alternative):
            items = [random.choice(items)]
        elif isinstance(expression, Permutation):
            items = random.sample(items, len(items))
        for item in items:
            yield from random_walk(item, rules, random, left_out)
