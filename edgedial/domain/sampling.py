"""Random sentences of a domain."""

from random import Random

from hassil.expression import Alternative, Expression, Group, ListReference, Permutation, RuleReference, TextChunk

from edgedial.domain import templates
from edgedial.domain.schema import DomainFile
from edgedial.domain.vocabulary import Vocabulary
from edgedial.english import plural, with_articles_mended

LEFT_OUT = 0.2  # the chance for an optional part; these are often articles, which people do say


class Sampler:
    def __init__(self, spec: DomainFile, vocabulary: Vocabulary) -> None:
        self._spec, self._vocabulary = spec, vocabulary

    def command(self, random: Random) -> str:
        """A command of one step."""
        task = random.choice(list(self._spec.tasks.values()))
        return with_articles_mended(
            " ".join(self._said(templates.parse(random.choice(task.sentences)), random).split())
        )

    def _said(self, expression: Expression, random: Random) -> str:
        if isinstance(expression, TextChunk):
            return expression.original_text
        if isinstance(expression, RuleReference):
            return self._said(templates.parse(self._spec.rules[expression.rule_name]), random)
        if isinstance(expression, ListReference):
            slot, only, number = templates.reference_parts(expression)
            lists = [phrases for phrases in self._vocabulary.phrases(slot, only) if phrases]
            phrase = random.choice(random.choice(lists)) if lists else ""
            return plural(phrase) if phrase and number == templates.PLURAL else phrase
        assert isinstance(expression, Group)
        items = expression.items
        if isinstance(expression, Alternative):
            if expression.is_optional and random.random() < LEFT_OUT:
                return ""
            items = [random.choice(items[:-1] if expression.is_optional else items)]
        elif isinstance(expression, Permutation):
            items = random.sample(items, len(items))
        return "".join(self._said(item, random) for item in items)
