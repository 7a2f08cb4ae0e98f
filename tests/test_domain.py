import re

import pytest
from hassil.parse_expression import parse_sentence
from hassil.sample import sample_expression
from helpers import ROOT, outcome, shown
from hypothesis import given
from hypothesis import strategies as st

from edgedial import EdgedialError, Session, load_domain

MENU = """\
version: 1
lists:
  drink:
    - tea
    - crème brûlée: [pudding]
tasks:
  order:
    required: [drink]
    sentences:
      - "I want [a] {drink}"
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "menu.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_domain(path)

    return load


@pytest.mark.parametrize(
    "content",
    [
        MENU,
        MENU.encode("utf-8-sig"),
        MENU.encode("utf-16"),
        f"```yaml\n{MENU}```\n".replace(" ", "\N{NO-BREAK SPACE}"),
        MENU.replace("\n", "\r\n\r\n"),
        MENU.replace("è", "e\N{COMBINING GRAVE ACCENT}"),
        MENU.replace("- tea", "- tea\n    -\n    - Tea"),
        MENU.replace("[drink]", "drink").replace("[pudding]", "pudding"),
    ],
)
def test_a_file_as_people_save_it(load, content):
    session = Session(load(content))
    for text in "i want a creme brulee", "I want pudding":
        assert shown(session.parse(text).steps) == "order(drink=crème brûlée)"


def test_a_new_domain_holds_a_dialogue(load):
    session = Session(load(MENU), confirm="always")
    turns = [outcome(session.text(text)) for text in ("I want", "tea", "yes")]
    assert turns == ["Which drink?", "Should I order, drink tea?", "order(drink=tea)"]


def test_values_stay_as_typed(load):
    assert shown(Session(load(MENU.replace("- tea", "- off"))).parse("I want off").steps) == "order(drink=off)"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[drink]", "[drnk]", '8: task "order" requires slot "drnk", which is not defined. Did you mean "drink"?'),
        ("{drink}", "{drinks}", '10: task "order" has no slot "drinks"'),
        ("{drink}", "{food:drink}", '10: slot "drink" doesn\'t take list "food"'),
        ("[a]", "<a>", "10: rule <a> is not defined"),
        ("[a]", "[a", '10: "I want [a {drink}" lacks a closing "]"'),
        ("I want [a] {drink}", "[{drink}]", '10: "[{drink}]" can be said with no word at all'),
        ('"I want [a] {drink}"', "[a] {drink}", "10: not valid YAML"),
        ('"I want [a] {drink}"', "{drink}", '10: "tasks.order.sentences" must be text'),
        ("required", "requires", '8: "tasks.order.requires" is not a known key'),
        ("[pudding]", "[tea]", '5: "tea" means both "tea" and "crème brûlée"'),
        ("- tea", "- 9..1", '4: the range "9..1" must run upwards'),
        ("- tea", "- 1..99999999999999999999", "over at most 20,000 numbers"),
        ("- tea", "\n    ".join([f'- "{"[a] " * 14}tea"'] * 20), "3: the templates give more than 300,000 phrases"),
        ("[a]", "(a|b)" * 30, "7: the templates expand past"),
        ("tasks:", f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 30}]\ntasks:", "YAML aliases (*name) are not supported"),
        ("- tea", "- '?'", '4: "?" has a form with no words'),
        ("version: 1", "version: 2", "1: format version 2: this edgedial reads version 1 only"),
        ("version: 1", "", "1: format version missing: add `version: 1`"),
        ("tasks:", "lists: {}\ntasks:", '6: "lists" is given twice'),
        ("tasks:", "rules: {a: <b>, b: <a>}\ntasks:", "6: rules use each other in a loop"),
        ("tasks:", "prompts: {confirm: 'Is {0.x} right?'}\ntasks:", '6: prompt "confirm" has other {fields}'),
        ("tasks:", "thresholds: {task: 90}\ntasks:", '6: "thresholds.task" is wrong'),
        ("tasks:", "a: &a [x]\nb: [*a, *a]\ntasks:", "YAML aliases (*name) are not supported"),
        ("tasks:", "a: " + "[" * 5000 + "]" * 5000 + "\ntasks:", "nested more than"),
        ("    sentences", "    defaults: {drink: gin}\n    sentences", '9: the default "gin" is in no list'),
        ("- tea", "- " + "(a|b|c|d) " * 20, "gives more than 20,000 phrases"),
        ("[a]", "(" + ";".join("abcdefghijklmnopqrst") + ")", "7: the templates expand past"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_names_file_line_and_mend(load, old, new, message):
    with pytest.raises(EdgedialError, match=r"menu\.yaml:") as caught:
        load(MENU.replace(old, new))
    assert message in str(caught.value)


def test_another_encoding_is_named(load):
    with pytest.raises(EdgedialError, match=r"menu\.yaml:5: not UTF-8"):
        load(MENU.encode("cp1252"))


def test_the_manuals_example_works(load):
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs" / "domains.md").read_text(), re.S)[1]
    steps = Session(load(example)).parse("deliver two towels to room 12").steps
    assert shown(steps) == "deliver(count=2, room=12, supply=towel)"


WORDS = st.sampled_from(["red", "green", "blue", "light(s|ed)", "lamp[s]"])
TEMPLATES = st.recursive(
    WORDS,
    lambda inner: st.builds(str.format, st.sampled_from(["{} {}", "({}|{})", "[{}] {}", "({};{})"]), inner, inner),
    max_leaves=5,
)


@given(TEMPLATES)
def test_templates_mean_what_hassil_says(tmp_path_factory, template):
    path = tmp_path_factory.mktemp("domain") / "colours.yaml"
    path.write_text(f"version: 1\ntasks:\n  paint:\n    sentences: 'paint {template} now'\n")
    domain = load_domain(path)
    for sentence in sample_expression(parse_sentence(f"paint {template} now").expression):
        state = domain.guide.start(replying=False)
        for word in sentence.split():
            state, cost = state.after(word)
            assert cost == 0
        assert state.complete
        assert Session(domain).parse(sentence).confidence == 1
