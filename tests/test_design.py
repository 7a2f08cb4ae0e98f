"""The boundaries that docs/architecture.md draws."""

import ast
import json

import pytest
from helpers import ROOT

from edgedial.dialogue.transitions import diagram
from edgedial.protocol.codec import json_schema

PACKAGE = ROOT / "edgedial"
# Each may import only from itself and from earlier lines.
LAYERS = [
    "errors",
    "language",
    "protocol",
    "config models",
    "audio domain",
    "asr understanding",
    "dialogue",
    "session",
    "evaluation",
    "runtime",
    "adapters",
    "cli",
    "__init__ __main__",
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names.split()}
ONLY_IN = {"onnxruntime": "runtime.py", "tokenizers": "tokenizer.py", "pyaudio": "portaudio.py", "vosk": "vosk.py"}
NEVER = {"export", "optimum", "piper", "torch", "transformers"}
# Adapters and the terminal's view know nothing of what lies between the protocol and the robot.
THIN, KNOWN_TO_THIN = (
    ("adapters/", "cli/view.py"),
    {"errors", "language", "protocol", "config", "runtime", "adapters", "cli"},
)
MODULES = sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))


def imports(module):
    for node in ast.walk(ast.parse((PACKAGE / module).read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("module", MODULES)
def test_imports_go_one_way(module):
    layer = module.partition("/")[0].removesuffix(".py")
    assert layer in RANK, f"Give {layer} its place in LAYERS."
    for top, *rest in imports(module):
        assert top not in NEVER
        assert top not in ONLY_IN or module.endswith(f"/{ONLY_IN[top]}"), top
        if top == "edgedial":
            assert rest[0] == layer or RANK[rest[0]] < RANK[layer], rest
            assert not module.startswith(THIN) or rest[0] in KNOWN_TO_THIN, rest


def test_the_manual_draws_the_state_machine_as_it_is():
    assert f"```mermaid\n{diagram()}\n```" in (ROOT / "docs" / "architecture.md").read_text(), diagram()


def test_the_stored_schema_is_the_protocols():
    stored = json.loads((ROOT / "docs" / "protocol.schema.json").read_text())
    assert stored == json_schema(), "Run: python -m edgedial.protocol > docs/protocol.schema.json"
