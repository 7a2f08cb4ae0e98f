"""The cheapest ways through the grammar for a sentence."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from edgedial.domain.grammar import Mark, Node, SlotArc, slots_ahead
from edgedial.domain.loading import Domain
from edgedial.domain.schema import PhraseAct
from edgedial.language.english import FUNCTION_WORDS, HESITATIONS, VERDICTS, is_addition
from edgedial.language.times import time_of
from edgedial.protocol.plan import UNLISTED, Value
from edgedial.understanding.tuning import tuning

# These hold whatever words follow.
OPEN_ENDED = frozenset(Mark("act", act) for act in ("negate", "forbid", "stop", "cancel", "wait"))
PHRASE_ACTS = frozenset(Mark("act", act) for act in get_args(PhraseAct))


class Filled(NamedTuple):
    slot: str
    value: Value
    certain: bool  # listed, and not reached by mending a typo
    start: int
    end: int


Trail = tuple[Mark | Filled, ...]


class Match(NamedTuple):
    trail: Trail
    whole: bool  # else the sentence stops inside a template, or goes on past a refusal
    ahead: int = 0  # how many slots the last template still has room for

    @property
    def certain(self) -> bool:
        return all(part.certain for part in self.trail if isinstance(part, Filled))


class _Ways(NamedTuple):
    cost: int
    trails: list[Trail]


# A node, and whether some word has shown that this is a command. Without one, "a moment" would be an order.
_Column = dict[tuple[Node, bool], _Ways]


def match(domain: Domain, text: str, replying: bool) -> list[Match]:
    return _Chart(domain, text, replying).best()


def fits_a_template(domain: Domain, text: str, replying: bool) -> bool:
    """Whether the templates account for every word, with listed values."""
    whole = (found for found in match(domain, text, replying) if found.whole and found.certain)
    # "The first" is a choice only when one was offered, and then there is no need to ask this.
    return any(not any(isinstance(part, Mark) and part.kind == "choice" for part in found.trail) for found in whole)


class _Chart:
    def __init__(self, domain: Domain, text: str, replying: bool) -> None:
        self._domain, self._text = domain, text
        self._words = domain.vocabulary.split(text)
        self._plain = [word.plain for word in self._words]
        self._columns: list[_Column] = [{} for _ in range(len(self._words) + 1)]
        self._unlisted_ends = [list(self._unlisted(at)) for at in range(len(self._words))]
        adds = is_addition(self._plain)
        self._command_cost, self._answer_cost = (
            tuning.new_command_cost * (replying and not adds),
            tuning.new_command_cost * adds,
        )
        self._start = domain.grammar.reply_start if replying else domain.grammar.start
        self._columns[0][self._start, False] = _Ways(0, [()])
        for at, column in enumerate(self._columns):
            self._follow_skips(column)
            if at < len(self._words):
                for (node, anchored), ways in column.items():
                    self._read(at, node, anchored, ways)

    def best(self) -> list[Match]:
        endings = list(self._endings())
        least = min((cost for cost, _ in endings), default=0)
        ties = list(dict.fromkeys(found for cost, found in endings if cost == least))[: tuning.max_tied_matches]
        resolved = [found._replace(trail=tuple(self._resolved(found.trail))) for found in ties]
        return [found for found in resolved if found.certain] or resolved

    def _resolved(self, trail: Trail) -> Iterator[Mark | Filled]:
        """A value that is not listed as it was spelt may yet be a typo or a sound-alike. A time may be a.m. or p.m."""
        task = None
        for part in trail:
            if isinstance(part, Mark):
                task = part.name if part.kind == "step" else task
            elif not part.value.listed or ":" in str(part.value.value):
                value, certain = self._domain.resolver.resolve(part.value.text or "", part.slot, task)
                part = part._replace(value=value, certain=certain)
            yield part

    def _ahead(self, trail: Trail) -> int:
        ends = (node for (node, _), ways in self._columns[-1].items() if node.task and trail in ways.trails)
        return len(slots_ahead(ends))

    def _endings(self) -> Iterator[tuple[int, Match]]:
        for (node, anchored), (cost, trails) in self._columns[-1].items():
            for trail in trails:
                if node is self._domain.grammar.end and (anchored or self._needs_no_anchor(trail)):
                    yield cost, Match(trail, True, self._ahead(trail))
                elif node.task and anchored and (node.words or node.slots):
                    yield cost + tuning.cut_short_cost, Match(trail, False)
        for at, column in enumerate(self._columns):
            for trail in column.get((self._start, False), _Ways(0, [])).trails:
                if not OPEN_ENDED.isdisjoint(trail):
                    yield tuning.ignored_rest_cost + len(self._words) - at, Match(trail, False)

    def _needs_no_anchor(self, trail: Trail) -> bool:
        return not any(isinstance(part, Mark) and part.kind == "step" for part in trail)

    def _follow_skips(self, column: _Column) -> None:
        waiting = list(column)
        while waiting:
            node, anchored = key = waiting.pop()
            cost, trails = column[key]
            for target, mark in node.skips:
                marked = [(*trail, mark) for trail in trails] if mark else trails
                if _offer(column, (target, anchored), cost + self._cost_of(mark) if mark else cost, marked):
                    waiting.append((target, anchored))

    def _cost_of(self, mark: Mark) -> int:
        if mark.kind == "answer":
            return self._answer_cost + (mark.name == "replacing")
        return self._command_cost if mark.kind == "step" else tuning.phrase_act_cost * (mark in PHRASE_ACTS)

    def _read(self, at: int, node: Node, anchored: bool, ways: _Ways) -> None:
        word = self._plain[at]
        if word in HESITATIONS and (node.words or node.slots):
            _offer(self._columns[at + 1], (node, anchored), *ways)
        if target := node.words.get(word):
            _offer(self._columns[at + 1], (target, anchored or self._anchors(node, at, at + 1)), *ways)
        for arc in node.slots:
            for end, value, cost in self._values(at, node, arc):
                filled = Filled(arc.slot, Value(value.value, value.kind, self._said(at, end)), value.listed, at, end)
                # "A large tea" names something of the domain, though no list holds it whole.
                familiar = value.listed or end not in self._unlisted_ends[end - 1]
                key = arc.target, anchored or (familiar and self._anchors(node, at, end))
                if trails := [(*trail, filled) for trail in ways.trails if not self._runs_on(trail, at)]:
                    _offer(self._columns[end], key, ways.cost + cost, trails)

    def _values(self, at: int, node: Node, arc: SlotArc) -> Iterator[tuple[int, Value, int]]:
        # A phrase that two lists hold belongs to the first.
        for end, value in dict(pair for tree in arc.trees[::-1] for pair in tree.starting(self._plain, at)).items():
            # A bare "yes" may fill a slot that was asked for, and is an act otherwise.
            yield end, value, 0 if end == at + 1 and self._plain[at] in VERDICTS else tuning.listed_value_cost
        if ":" in self._plain[at] and (time := time_of(self._said(at, at + 1))):
            yield from ((at + 1, late, 0) for tree in arc.trees for _, late in tree.starting(time.candidates[1:], 0))
        if not arc.takes_unlisted:
            return
        optional = node.task and arc.slot in self._domain.spec.tasks[node.task].optional
        for end in self._unlisted_ends[at]:
            cost = (
                tuning.unlisted_value_cost
                + tuning.unlisted_word_cost * (end - at)
                + (tuning.unlisted_option_cost if optional else 0)
            )
            yield end, Value(self._said(at, end), UNLISTED), cost

    def _unlisted(self, at: int) -> Iterator[int]:
        """The end of each run of words from `at` that could name something that no list holds."""
        for end in range(at + 1, min(at + tuning.max_unlisted_words, len(self._words)) + 1):
            if self._plain[end - 1] in FUNCTION_WORDS or self._plain[end - 1] in HESITATIONS:
                return
            if not self._domain.vocabulary.holds(self._plain[at:end]):
                yield end

    def _anchors(self, node: Node, start: int, end: int) -> bool:
        return node.task is not None and not FUNCTION_WORDS.issuperset(self._plain[start:end])

    def _runs_on(self, trail: Trail, at: int) -> bool:
        """Whether a step would open with a bare value right after another: "apple muffin" is one thing."""
        match trail[-2:]:
            case (Filled(end=end), Mark(kind="step")) if end == at and self._plain[at] not in FUNCTION_WORDS:
                return "," not in self._text[self._words[at - 1].end : self._words[at].start]
        return False

    def _said(self, start: int, end: int) -> str:
        return self._text[self._words[start].start : self._words[end - 1].end]


def _offer(column: _Column, key: tuple[Node, bool], cost: int, trails: list[Trail]) -> bool:
    """Keep the cheapest ways to a node. True if these are news."""
    known = column.get(key)
    if known is None or cost < known.cost:
        column[key] = _Ways(cost, trails)
        return True
    if cost > known.cost or len(known.trails) >= tuning.max_tied_matches:
        return False
    news = [trail for trail in trails if trail not in known.trails]
    column[key] = _Ways(cost, known.trails + news)
    return bool(news)
