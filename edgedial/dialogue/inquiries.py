"""Answers questions about the robot: what it is doing, what it can do, and what it has."""

from edgedial.dialogue.execution import Execution
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.phrasing import Prompts, phrase_plan
from edgedial.dialogue.tuning import tuning
from edgedial.domain.loading import Domain
from edgedial.language.english import AND, listing
from edgedial.protocol.events import Say
from edgedial.protocol.plan import Step
from edgedial.understanding.spotting import listed_values, things_asked_for


def answer(turn: Turn, execution: Execution, domain: Domain) -> tuple[Say, bool]:
    """The robot's line, and whether it settles the matter. If not, the robot's program may know better."""
    if turn.act == "status":
        return Prompts(domain).say(execution.phase, "inform", plan=phrase_plan(execution.steps.values(), domain)), True
    return (_abilities(domain), True) if turn.act == "abilities" else _availability(turn.text, domain)


def _abilities(domain: Domain) -> Say:
    """Name the tasks. With only one, its values say more."""
    prompts, tasks = Prompts(domain), domain.spec.tasks
    phrases = [phrase_plan([Step(task, {})], domain) for task in tasks]
    lines = [prompts.say("abilities", "inform", tasks=_some(phrases, domain))]
    first, *others = tasks.values()
    lists = domain.spec.slot(first.slots[0]).lists if first.slots and not others else []
    values = (
        domain.vocabulary.lookup(first.slots[0], said)
        for name in lists
        for said in domain.vocabulary.list_phrases(name)
    )
    if names := list(dict.fromkeys(value.value for value in values if value and isinstance(value.value, str))):
        lines.append(prompts.say("values", "inform", values=_some(names, domain)))
    return Say(" ".join(line.text for line in lines), "inform")


def _some(names: list[str], domain: Domain) -> str:
    is_long = len(names) > tuning.max_named
    return listing([*names[: tuning.max_named], *[domain.prompts["more"]] * is_long], AND)


def _availability(text: str, domain: Domain) -> tuple[Say, bool]:
    prompts, things = Prompts(domain), things_asked_for(text, domain)
    if not things:
        return prompts.say("misheard", "apologize"), False
    known = [thing for thing in things if _is_listed(thing, domain)]
    groups = {"available": known, "unavailable": [thing for thing in things if thing not in known]}
    lines = (prompts.say(prompt, "inform", value=listing(group, AND)).text for prompt, group in groups.items() if group)
    return Say(" ".join(lines), "inform"), known == things


def _is_listed(thing: str, domain: Domain) -> bool:
    """Whether listed values make up all of `thing`, as they do "large lattes" but not "oat milk"."""
    words = domain.vocabulary.plain(thing)
    slots = dict.fromkeys(slot for task in domain.spec.tasks.values() for slot in task.slots)
    return sum(found.end - found.start for found in listed_values(words, slots, domain)) == len(words)
