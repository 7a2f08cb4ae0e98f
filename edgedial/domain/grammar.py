"""All that a user may say, as one automaton over plain words. It both parses text and guides the recognizer."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from hassil.expression import Alternative, Expression, Group, ListReference, Permutation, RuleReference, TextChunk

from edgedial.domain import templates
from edgedial.domain.schema import Conversation, DomainFile
from edgedial.domain.templates import TemplateError
from edgedial.domain.vocabulary import Phrases, Vocabulary

MAX_NODES = 300_000


class Mark(NamedTuple):
    """What it means that a sentence went this way."""

    kind: Literal["act", "address", "step", "extra", "answer", "denial", "removal", "choice"]
    name: str = ""


class SlotArc(NamedTuple):
    slot: str
    trees: tuple[Phrases, ...]
    takes_unlisted: bool
    target: "Node"


class Node:
    __slots__ = "skips", "slots", "task", "words"

    def __init__(self, task: str | None) -> None:
        self.task = task  # whose sentence this lies in
        self.words: dict[str, Node] = {}
        self.slots: list[SlotArc] = []
        self.skips: list[tuple[Node, Mark | None]] = []

    def skip(self, target: "Node", mark: Mark | None = None) -> None:
        self.skips.append((target, mark))


def slots_ahead(nodes: Iterable[Node]) -> set[str]:
    """The slots that may still be said from `nodes` to the end of their sentences."""
    seen, waiting = set[Node](), list(nodes)
    while waiting:
        if (node := waiting.pop()).task and node not in seen:
            seen.add(node)
            waiting += [*node.words.values(), *(arc.target for arc in node.slots), *(to for to, _ in node.skips)]
    return {arc.slot for node in seen for arc in node.slots}


# Where a template stands, by the start of a word that it hasn't finished yet, as in "turn(s|ed)".
Frontier = dict[str, Node]


class GrammarTooLargeError(TemplateError):
    def __init__(self, task: str | None) -> None:
        super().__init__(f"the templates expand past {MAX_NODES:,} states. Use fewer parts in (a;b;c), or fewer rules.")
        self.task = task


class Grammar:
    """A sentence is any openers and acts, then a command of one or more steps, then any closers.

    In reply to the robot, answers and corrections may stand in place of the command.
    """

    def __init__(self, spec: DomainFile, conversation: Conversation, vocabulary: Vocabulary) -> None:
        self._spec, self._conversation, self._vocabulary = spec, conversation, vocabulary
        self._task: str | None = None
        self.nodes: list[Node] = []
        self.end = self._node()
        self._connect(self.end, conversation.closers, self.end)
        self._connect(self.end, spec.address, self.end, Mark("address"))
        command = self._command()
        self.start, self.reply_start = self._opening(command), self._opening(command)
        self._answers(self.reply_start)

    def _opening(self, command: Node) -> Node:
        hub, said = self._node(), self._node()
        self._connect(hub, self._conversation.openers, hub)
        self._connect(hub, self._spec.address, said, Mark("address"))
        for act, phrases in [*self._conversation.acts.items(), *self._spec.acts.items()]:
            self._connect(hub, phrases, said, Mark("act", act))
        self._connect(hub, self._conversation.joiners, command, Mark("extra"))
        hub.skip(command)
        said.skip(hub)
        said.skip(self.end)
        return hub

    def _command(self) -> Node:
        before, after = self._node(), self._node()
        for name, task in self._spec.tasks.items():
            self._task = name
            step = self._node()
            before.skip(step, Mark("step", name))
            self._connect(step, task.sentences, after)
        self._task = None
        self._connect(after, self._conversation.joiners, before)
        after.skip(before)
        after.skip(self.end)
        return before

    def _answers(self, hub: Node) -> None:
        before, cued, after = self._node(), self._node(), self._node()
        hub.skip(before)
        self._connect(hub, self._conversation.corrections, before, Mark("act", "negate"))
        before.skip(cued, Mark("answer"))
        self._connect(before, self._conversation.denials, cued, Mark("denial"))
        self._connect(before, self._conversation.removals, cued, Mark("removal"))
        self._connect(after, self._conversation.replacing, cued, Mark("answer", "replacing"))
        for index, choice in enumerate(self._conversation.choices):
            self._connect(before, [choice], self.end, Mark("choice", str(index)))
        article = "|".join(self._conversation.articles)
        for slot in dict.fromkeys(slot for task in self._spec.tasks.values() for slot in task.slots):
            cue = self._spec.slot(slot).cue
            self._connect(cued, [f"{f'[{cue}] ' if cue else ''}[{article}] {{{slot}}}[s]"], after)
        after.skip(before)
        after.skip(self.end)

    def _connect(self, source: Node, sentences: Iterable[str], target: Node, mark: Mark | None = None) -> None:
        # A node of their own, because words that led back to `source` could be shared with other sentences.
        entry = self._node()
        source.skip(entry)
        for sentence in sentences:
            self._finish_word(self._extend({"": entry}, templates.parse(sentence))).skip(target, mark)

    def _extend(self, frontier: Frontier, expression: Expression) -> Frontier:
        if isinstance(expression, TextChunk):
            return self._joined(self._spell(node, begun + expression.original_text) for begun, node in frontier.items())
        if isinstance(expression, RuleReference):
            return self._extend(frontier, templates.parse(self._spec.rules[expression.rule_name]))
        if isinstance(expression, ListReference):
            slot, only, number = templates.reference_parts(expression)
            arc = SlotArc(slot, self._vocabulary.trees(slot, only, number), only is None, self._node())
            self._finish_word(frontier).slots.append(arc)
            return {"": arc.target}
        if isinstance(expression, Alternative):
            return self._joined(self._extend(frontier, item) for item in expression.items)
        if isinstance(expression, Permutation):
            return self._permuted(frontier, expression.items)
        assert isinstance(expression, Group)
        for item in expression.items:
            frontier = self._extend(frontier, item)
        return frontier

    def _permuted(self, frontier: Frontier, items: list[Expression]) -> Frontier:
        """One state for each set of items said so far: 2^n of them, where writing orders out takes n!."""
        if 2 ** len(items) > MAX_NODES:
            raise GrammarTooLargeError(self._task)
        layer = {frozenset[int](): frontier}
        for _ in items:
            ways: dict[frozenset[int], list[Frontier]] = {}
            for said, reached in layer.items():
                for index, item in enumerate(items):
                    if index not in said:
                        ways.setdefault(said | {index}, []).append(self._extend(reached, item))
            layer = {said: self._joined(frontiers) for said, frontiers in ways.items()}
        return layer.popitem()[1]

    def _spell(self, node: Node, text: str) -> Frontier:
        begun = re.split(r"\s", text)[-1]
        for word in self._vocabulary.words(text.removesuffix(begun)):
            if word not in node.words:
                node.words[word] = self._node()
            node = node.words[word]
        return {begun: node}

    def _finish_word(self, frontier: Frontier) -> Node:
        return self._extend(frontier, TextChunk(" "))[""]

    def _joined(self, frontiers: Iterable[Frontier]) -> Frontier:
        ways: dict[str, list[Node]] = {}
        for frontier in frontiers:
            for begun, node in frontier.items():
                ways.setdefault(begun, []).append(node)
        if len(ways) > MAX_NODES:  # as from (a|b)(c|d)... with no space between
            raise GrammarTooLargeError(self._task)
        return {begun: self._meeting(nodes) for begun, nodes in ways.items()}

    def _meeting(self, nodes: list[Node]) -> Node:
        if len(nodes) == 1:
            return nodes[0]
        meeting = self._node()
        for node in nodes:
            node.skip(meeting)
        return meeting

    def _node(self) -> Node:
        if len(self.nodes) >= MAX_NODES:
            raise GrammarTooLargeError(self._task)
        self.nodes.append(Node(self._task))
        return self.nodes[-1]
