"""What a text means at this point of the conversation. These rules hold with every tracker."""

from dataclasses import replace
from itertools import takewhile

from edgedial.domain.loading import Domain
from edgedial.domain.phrasebook import ADDRESS, ASSENT, CORRECTION, FILLER, REMOVAL, UNKNOWN, Phrase
from edgedial.language import english
from edgedial.language.idioms import clauses, is_no_with_noun, splits, with_idioms_reworded
from edgedial.understanding import AnyAct, Context, Understander, UserAct
from edgedial.understanding.amounts import amount_edits
from edgedial.understanding.consent import with_reservations
from edgedial.understanding.matching import fits_a_template
from edgedial.understanding.readings import address_marks
from edgedial.understanding.spotting import listed_values, things_asked_for
from edgedial.understanding.tuning import tuning

_HALTS: tuple[AnyAct, ...] = ("stop", "cancel", "restart")
_AROUND_A_HALT = {*_HALTS, ADDRESS, ASSENT, FILLER, "negate", "affirm", "wait", "thank"}
_SOOTHING: dict[str, AnyAct] = {"resume": "resume", "enough": "enough", "aside": "aside", "affirm": "aside"}
_OBJECTING = {*_HALTS, "negate", "forbid", "wait", CORRECTION, REMOVAL}


def meaning_of(text: str, understander: Understander, context: Context, domain: Domain) -> list[UserAct]:
    values = (value for step in (context.plan or context.running).values() for value in step.slots.values())
    text = with_idioms_reworded(
        text, about_a_time=domain.vocabulary.has_times and any(":" in str(held.value) for held in values)
    )
    return _Sentence(text, understander, domain).meaning(context)


class _Sentence:
    def __init__(self, text: str, understander: Understander, domain: Domain) -> None:
        self._text, self._understander, self._domain = text, understander, domain
        self._words = domain.vocabulary.plain(text)
        self._phrases = list(domain.phrasebook.scan(self._words))
        self._kinds = {phrase.kind for phrase in self._phrases}

    def meaning(self, context: Context) -> list[UserAct]:
        afresh = context.moved_on(self._domain.spec.carry_over)
        if halt := self._halt(afresh):
            return halt
        if context.sent or (context.running and not context.plan and not context.question):
            return self._while_running(context, afresh)
        acts = self._read(context if context.plan else self._as_greeted(context))
        if context.declined and not any(act.adds for act in acts):
            # A whole command replaces a declined plan. A fragment mends it.
            whole = self._read(afresh)
            return whole if any(act.edits for act in whole) else acts
        return with_reservations(acts, self._text, context, self._domain) if context.question else acts

    def _read(self, context: Context) -> list[UserAct]:
        if edits := amount_edits(self._words, context, self._domain):
            return [replace(self._bare("negate"), edits=edits)]
        acts = self._understander.understand(self._text, context)
        if "stop" not in self._kinds:
            acts = [replace(act, is_inferred=True) if act.act == "stop" else act for act in acts]
        return [self._bare("availability")] if self._asks_for_things(acts) else acts

    def _asks_for_things(self, acts: list[UserAct]) -> bool:
        """Whether it is like "do you have pizza?", and the domain has no sentence or task for such a question."""
        if "availability" not in self._kinds or not things_asked_for(self._text, self._domain):
            return False
        is_request = self._domain.spec.carry_over or fits_a_template(self._domain, self._text, replying=False)
        return not (is_request and any(act.edits for act in acts))

    def _halt(self, afresh: Context) -> list[UserAct]:
        """A clause that only says "stop" stops. After "cancel that" and its like, a new command may follow."""
        if self._kinds.isdisjoint(_HALTS):
            return []
        # The longest lead-in that only halts, as in "no, wait, cancel that, ..."
        leads = takewhile(lambda split: self._kinds_of(split[0]) <= _AROUND_A_HALT, splits(self._text))
        lead, rest = [("", ""), *leads][-1]
        if rest and (halt := self._bare_halt(lead)):
            commands = [act for act in self._understander.understand(rest, afresh) if act.act == "inform"]
            if commands:
                bare = replace(self._bare(halt), probability=max(0, 1 - _chance(commands, "inform")))
                return [*(replace(act, act=halt, addressed=bare.addressed) for act in commands), bare]
        parts = clauses(self._text)
        return [self._bare("stop")] if len(parts) > 1 and "stop" in map(self._bare_halt, parts) else []

    def _bare_halt(self, clause: str) -> AnyAct | None:
        kinds = self._kinds_of(clause)
        return next((halt for halt in _HALTS if halt in kinds and kinds <= _AROUND_A_HALT), None)

    def _kinds_of(self, part: str) -> set[str]:
        return {phrase.kind for phrase in self._domain.phrasebook.scan(self._domain.vocabulary.plain(part))}

    def _while_running(self, context: Context, afresh: Context) -> list[UserAct]:
        """Only a correction refers back to a plan that is on its way. Anything else starts afresh."""
        if self._is_no_with_noun():
            return []
        about_the_plan = replace(context, plan=context.running, sent=True)
        replaces = english.is_replacement(self._words, is_at_once=context.sent) or self._points_back()
        if replaces or context.sent:
            if correction := self._correction(about_the_plan, replaces):
                return correction
            return self._soothed(self._read(self._as_greeted(afresh)))
        acts = self._read(self._as_greeted(afresh))
        may_correct = not self._kinds.isdisjoint(_OBJECTING) and _chance(acts, "inform") < 0.5
        if may_correct and (correction := self._correction(about_the_plan, replaces)):
            return correction
        return [self._bare("cancel")] if may_correct and self._withdraws(context) else self._soothed(acts)

    def _points_back(self) -> bool:
        """Whether it holds a phrase such as "make that", which can only be about an earlier plan."""
        corrections = (self._words[start:end] for kind, start, end in self._phrases if kind == CORRECTION)
        return any(english.POINTING_WORDS.intersection(words) for words in corrections)

    def _withdraws(self, context: Context) -> bool:
        """Whether it takes the running plan back, as "don't go to the kitchen" and "I don't need it any more" do."""
        last = next((phrase for phrase in reversed(self._phrases) if phrase.kind in ("forbid", REMOVAL)), None)
        if last is None:
            return False
        rest = self._words[last.end :]
        if last.kind == REMOVAL and english.POINTING_WORDS.intersection(rest[:1]):
            return True
        return any(
            step.slots.get(found.slot) == found.value and found.value.value not in english.FIRST_PERSON
            for step in context.running.values()
            for found in listed_values(rest, step.slots, self._domain)
            if isinstance(found.value.value, str)
        )

    def _correction(self, context: Context, replaces: bool) -> list[UserAct]:
        """The readings against the running plan, if they change it."""
        acts = self._read(context)
        if replaces:
            acts = [replace(act, act="negate") if act.edits and not act.adds else act for act in acts]
        changing = [act for act in acts if act.changes(context.plan)]
        return acts if _chance(changing, "negate") >= tuning.min_correction_probability else []

    def _soothed(self, acts: list[UserAct]) -> list[UserAct]:
        """Not every "no" objects. One that ends in "that's all" or "carry on" doesn't, nor "don't stop"."""
        if not any(act.act in ("negate", "restart", "wait") for act in acts):
            return acts
        last = next(filter(self._takes_a_side, reversed(self._phrases)), None)
        if last and last.kind in ("stop", "cancel", "wait") and self._is_forbidden(last):
            return [self._bare("aside")]
        if last and last.kind in _SOOTHING and not self._is_forbidden(last):
            return [self._bare(_SOOTHING[last.kind])]
        return acts

    def _is_no_with_noun(self) -> bool:
        """Whether it is like "no pressure", with a word that the domain doesn't know. That objects to nothing."""
        kinds = [phrase.kind for phrase in self._phrases[:2]]
        is_new_word = kinds == ["negate", UNKNOWN] and self._words[1] not in self._domain.vocabulary.spellings
        return is_new_word and is_no_with_noun(self._text)

    def _takes_a_side(self, phrase: Phrase) -> bool:
        """A lone "okay" takes none: people tag it on to anything."""
        if phrase.kind == "affirm":
            return phrase.end - phrase.start > 1
        return phrase.kind in _SOOTHING or phrase.kind in _OBJECTING

    def _is_forbidden(self, phrase: Phrase) -> bool:
        """Whether a "not" or "don't" stands right before it."""
        return phrase.start > 0 and self._words[phrase.start - 1] in english.NEGATIONS - {english.NO}

    def _as_greeted(self, context: Context) -> Context:
        """Someone who opens with a greeting is new, and owes nothing to earlier requests."""
        opening = next((phrase.kind for phrase in self._phrases if phrase.kind not in (ADDRESS, FILLER)), None)
        return Context() if opening == "greet" and context.done else context

    def _bare(self, act: AnyAct) -> UserAct:
        return UserAct(act, 1.0, addressed=bool(address_marks(self._words, self._domain)))


def _chance(acts: list[UserAct], wanted: AnyAct) -> float:
    return sum(act.probability for act in acts if act.act == wanted)
