"""What a text means at this point of the conversation. These rules hold with every tracker."""

from dataclasses import replace

from edgedial.domain.loading import Domain
from edgedial.domain.phrasebook import ADDRESS, CORRECTION, FILLER
from edgedial.language import english
from edgedial.language.amounts import IN_PLACE_OF, is_reduction
from edgedial.language.idioms import is_question_of_fact, is_thanks_for, with_idioms_reworded
from edgedial.understanding import AddStep, Context, Understander, UserAct, halts
from edgedial.understanding.amounts import amount_edits
from edgedial.understanding.consent import as_reply
from edgedial.understanding.matching import fits_a_template
from edgedial.understanding.sentence import Sentence, chance_of
from edgedial.understanding.spotting import listed_values, things_asked_for
from edgedial.understanding.trained import capped
from edgedial.understanding.tuning import tuning


def meaning_of(text: str, understander: Understander, context: Context, domain: Domain) -> list[UserAct]:
    values = (value for step in (context.plan or context.running).values() for value in step.slots.values())
    holds_time = domain.vocabulary.has_times and any(":" in str(held.value) for held in values)
    return _Reader(Sentence(with_idioms_reworded(text, holds_time), domain), understander).meaning(context)


class _Reader:
    def __init__(self, sentence: Sentence, understander: Understander) -> None:
        self._sentence, self._understander, self._domain = sentence, understander, sentence.domain

    def meaning(self, context: Context) -> list[UserAct]:
        sentence, afresh = self._sentence, context.moved_on(self._domain.spec.carry_over)
        if halt := halts.halting_clause(sentence, lambda rest: self._understander.understand(rest, afresh)):
            return halt
        if context.sent or (context.running and not context.plan and not context.question):
            return self._while_running(context, afresh)
        if context.running and halts.withdraws(sentence, context):
            return [sentence.meaning("cancel")]
        acts = self._read(context if context.plan else self._as_greeted(context))
        if context.declined and not any(act.adds for act in acts):
            # A whole command replaces a declined plan. A fragment mends it.
            whole = self._read(afresh)
            return whole if any(act.edits for act in whole) else acts
        return as_reply(sentence, acts, context) if context.question else acts

    def _while_running(self, context: Context, afresh: Context) -> list[UserAct]:
        """Only a correction refers back to a plan that is on its way. Anything else starts afresh."""
        sentence, about_the_plan = self._sentence, replace(context, plan=context.running, sent=True)
        if halts.is_about_something_else(sentence, context):
            return []
        if halts.says_cancel(sentence):
            names_part = sentence.names_any(context.running.values())
            correction = self._correction(about_the_plan, replaces=False) if names_part else []
            return correction or [act for act in self._own_sentence() if act.edits] or [sentence.meaning("cancel")]
        replaces = english.is_replacement(sentence.words, is_at_once=context.sent) or self._points_back()
        if (replaces or context.sent) and (correction := self._correction(about_the_plan, replaces)):
            return correction
        acts = self._read(self._as_greeted(afresh))
        if any(act.edits for act in acts) and not self._domain.spec.carry_over and self._asks_about_a_fact():
            return [sentence.meaning("status")]  # "are you bringing the apple?"
        if sentence.kinds.isdisjoint(halts.OBJECTING):
            return halts.soothed(sentence, acts)
        if sentence.kinds - {ADDRESS, FILLER} == {"restart"}:
            return [sentence.meaning("restart")]  # though "leave it" may also be the start of a command
        if chance_of(acts, "inform") > 0.5:
            return acts
        if not (replaces or context.sent) and (correction := self._correction(about_the_plan, replaces=False)):
            return correction
        return [sentence.meaning("cancel")] if halts.withdraws(sentence, context) else halts.soothed(sentence, acts)

    def _correction(self, context: Context, replaces: bool) -> list[UserAct]:
        """The readings against the running plan, if they change it."""
        acts = self._read(context)
        if replaces:
            acts = [replace(act, act="negate") if act.edits and not act.adds else act for act in acts]
        changing = [act for act in acts if act.changes(context.plan)]
        if chance_of(changing, "negate") < tuning.min_correction_probability:
            return []
        return capped(acts) if english.is_apology(self._sentence.words) else acts  # "sorry" may just be polite

    def _read(self, context: Context) -> list[UserAct]:
        """The tracker's readings, but for the kinds of sentence that it was not trained on."""
        sentence, domain = self._sentence, self._domain
        if edits := amount_edits(sentence.words, context, domain):
            return [replace(sentence.meaning("negate"), edits=edits)]
        if "wait" in sentence.kinds and sentence.kinds <= {"wait", ADDRESS, FILLER} and context.plan:
            return self._own_sentence() or [sentence.meaning("wait")]
        acts = self._understander.understand(self._exchange(context) or sentence.text, context)
        if "stop" not in sentence.kinds:
            acts = [replace(act, is_inferred=True) if act.act == "stop" else act for act in acts]
        if self._asks_for_things(acts):
            return [sentence.meaning("availability")]
        if domain.spec.carry_over or not any(isinstance(edit, AddStep) for act in acts for edit in act.edits):
            return acts
        if (is_thanks := is_thanks_for(sentence.text)) or is_reduction(sentence.words):
            return self._own_sentence() or [sentence.meaning("thank")] * is_thanks
        return capped(acts) if self._asks_about_a_fact() else acts

    def _own_sentence(self) -> list[UserAct]:
        """The readings as a command, if the domain has a template for just this sentence."""
        fits = fits_a_template(self._domain, self._sentence.text, replying=False)
        return self._understander.understand(self._sentence.text, Context()) if fits else []

    def _exchange(self, context: Context) -> str:
        """Of "I'll have a tea instead of the coke", the part from "a tea" on, if the templates can read that."""
        sentence, said = self._sentence, " ".join(self._sentence.words)
        if not context.plan or not any(f" {phrase} " in said for phrase in IN_PLACE_OF):
            return ""
        slots = dict.fromkeys(slot for step in context.plan.values() for slot in step.slots)
        for found in listed_values(sentence.words, slots, self._domain):
            part = sentence.text[self._domain.vocabulary.split(sentence.text)[found.start].start :]
            is_plain = (english.NEGATIONS - {english.NO}).isdisjoint(sentence.words[: found.start])
            if is_plain and found.value.value not in english.FIRST_PERSON:
                return part if fits_a_template(self._domain, part, replying=True) else ""
        return ""

    def _asks_for_things(self, acts: list[UserAct]) -> bool:
        """Whether it is like "do you have pizza?", and the domain has no sentence or task for such a question."""
        if "availability" not in self._sentence.kinds or not things_asked_for(self._sentence.text, self._domain):
            return False
        is_request = self._domain.spec.carry_over or fits_a_template(self._domain, self._sentence.text, replying=False)
        return not (is_request and any(act.edits for act in acts))

    def _asks_about_a_fact(self) -> bool:
        opening = self._sentence.opening
        is_question = opening is not None and is_question_of_fact(self._sentence.words[opening.start :])
        return is_question and not fits_a_template(self._domain, self._sentence.text, replying=False)

    def _points_back(self) -> bool:
        """Whether it holds a phrase such as "make that", which can only be about an earlier plan."""
        words = self._sentence.words
        corrections = (words[start:end] for kind, start, end in self._sentence.phrases if kind == CORRECTION)
        return any(english.POINTING_WORDS.intersection(phrase) for phrase in corrections)

    def _as_greeted(self, context: Context) -> Context:
        """Someone who opens with a greeting is new, and owes nothing to earlier requests."""
        opening = self._sentence.opening
        return Context() if context.done and opening and opening.kind == "greet" else context
