"""The boundaries that docs/architecture.md draws."""

import ast

import pytest
from helpers import ROOT

# Each may import only from its own group and those before it.
LAYERS = [
    "errors text english plan",
    "clock user_files yaml_file",
    "audio models",
    "domain",
    "asr understanding",
    "events calls labels",
    "listener dialogue",
    "ears settings",
    "session",
    "recording",
    "service",
    "cli public __init__ __main__",
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names.split()}
ONLY_IN = {"onnxruntime": "runtime.py", "tokenizers": "tokenizer.py", "pyaudio": "portaudio.py", "vosk": "vosk.py"}
NEVER = {"export", "optimum", "piper", "torch", "transformers"}


@pytest.mark.parametrize("layer", sorted(RANK))
def test_imports_go_one_way(layer):
    package = ROOT / "edgedial"
    for path in [*package.glob(f"{layer}.py"), *package.glob(f"{layer}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text())):
            names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
            for name in [node.module] if isinstance(node, ast.ImportFrom) else names:
                top, _, rest = name.partition(".")
                assert top not in NEVER and ONLY_IN.get(top, path.name) == path.name, (path, name)
                assert top != "edgedial" or RANK[rest.partition(".")[0]] <= RANK[layer], (path, name)
