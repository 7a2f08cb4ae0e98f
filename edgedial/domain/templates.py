"""Parses and expands sentence templates, which are in hassil's syntax."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache

from hassil.expression import Alternative, Expression, Group, ListReference, Permutation, RuleReference
from hassil.parse_expression import parse_sentence
from hassil.parser import ParseError
from hassil.sample import sample_expression

from edgedial.language.text import composed

MAX_LENGTH = 4000
MAX_NESTING = 20
MAX_PHRASES = 20_000
PLURAL, EITHER_NUMBER = "+", "*"  # stand before a list's name for {item}s and {item}[s]
_SYNTAX = re.compile(r"[][(){}<>|;\\]")
_CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}


class TemplateError(ValueError):
    """A fault in a template. Its message says what is wrong and the mend, and whoever knows the file adds where."""


@lru_cache(maxsize=4096)
def parse(template: str) -> Expression:
    """Parse a template, or raise TemplateError. The plurals {item}s and {item}[s] become marks on the list's name."""
    _check_brackets(template)
    marked = re.sub(r"\{([^{}]*)\}s\b", rf"{{{PLURAL}\1}}", composed(template))
    marked = re.sub(r"\{([^{}]*)\}\[s\]", rf"{{{EITHER_NUMBER}\1}}", marked)
    try:
        return parse_sentence(marked).expression
    except (ParseError, AssertionError) as error:
        raise TemplateError(
            f"can't read the template \"{template}\". Fill empty brackets, and don't mix | and ; in one pair."
        ) from error


def phrases(template: str) -> list[str]:
    """List every phrase that a template gives. It may refer to no list or rule."""
    if not _SYNTAX.search(template):
        return [" ".join(composed(template).split())]
    expression = parse(template)
    if any(references(expression)):
        raise TemplateError(f'"{template}" can\'t refer to a list or rule here. Write the words out.')
    if size(template) > MAX_PHRASES:
        raise TemplateError(f'"{template}" gives more than {MAX_PHRASES:,} phrases. Split it into several slots.')
    return list(dict.fromkeys(" ".join(phrase.split()) for phrase in sample_expression(expression)))


def literal(text: str) -> str:
    """Make `text` a template that gives nothing but its words."""
    return _SYNTAX.sub(" ", text).replace("..", " ")


def size(template: str) -> int:
    """Count the phrases that a template gives, repeats included, without making them."""
    return _size(parse(template)) if _SYNTAX.search(template) else 1


def _size(expression: Expression) -> int:
    sizes = [_size(item) for item in expression.items] if isinstance(expression, Group) else []
    if isinstance(expression, Alternative):
        return sum(sizes)
    return math.prod(sizes) * (math.factorial(len(sizes)) if isinstance(expression, Permutation) else 1)


def references(expression: Expression) -> Iterator[ListReference | RuleReference]:
    """Yield the references to lists and rules in `expression`, without following the rules."""
    if isinstance(expression, Group):
        for item in expression.items:
            yield from references(item)
    elif isinstance(expression, ListReference | RuleReference):
        yield expression


def reference_parts(reference: ListReference) -> tuple[str, str | None, str]:
    """Split a reference into its slot, the one list that may fill it (None for any), and its number.

    The number is PLURAL, EITHER_NUMBER, or empty for the singular.
    """
    name, slot = (part.lstrip(PLURAL + EITHER_NUMBER).strip() for part in (reference.list_name, reference.slot_name))
    number = reference.list_name[0] if reference.list_name.startswith((PLURAL, EITHER_NUMBER)) else ""
    return slot, None if name == slot else name, number


def _check_brackets(template: str) -> None:
    """Raise TemplateError if the template is too long or too deep, or if its brackets don't pair up."""
    if len(template) > MAX_LENGTH:
        raise TemplateError(f"a template is longer than {MAX_LENGTH} characters. Split it into rules.")
    expected: list[str] = []
    for letter in re.sub(r"\\.", "", template):
        if letter in _CLOSING:
            expected.append(_CLOSING[letter])
        elif letter in _CLOSING.values() and expected[-1:] != [letter]:
            raise TemplateError(f'"{template}" has a stray "{letter}". Remove it, or open and close brackets in pairs.')
        elif letter in _CLOSING.values():
            expected.pop()
        if len(expected) > MAX_NESTING:
            raise TemplateError(f"a template nests more than {MAX_NESTING} deep. Flatten it.")
    if expected:
        raise TemplateError(f'"{template}" lacks a closing "{expected[-1]}". Add it.')
