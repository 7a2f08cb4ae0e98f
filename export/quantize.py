"""Makes a verified int8 ONNX bundle from a checkpoint."""

import argparse
from importlib import import_module
from pathlib import Path

from pydantic import ValidationError

from edgedial.errors import InputError
from edgedial.models.bundle import FILES, MANIFEST
from export.command import require_extra, run
from export.recipe import RECIPE, Recipe

HOW = "Make a checkpoint with: python -m export.train --domain DOMAIN --out CHECKPOINT"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m export.quantize", description=f"{__doc__} {HOW}")
    parser.add_argument("checkpoint", nargs="?", type=Path)
    parser.add_argument("--out", type=Path, metavar="BUNDLE")
    parser.add_argument("--sentences", type=int, default=3000, metavar="N", help="to compare int8 with torch on")
    parser.add_argument("--max-loss", type=float, default=0.3, metavar="POINTS", help="of accuracy, from torch to int8")
    args = parser.parse_args()
    if not args.checkpoint:
        raise InputError(
            f"No checkpoint given. {HOW}", "The bundled domains need none: their model ships with edgedial."
        )
    if not args.out or args.sentences < 1:
        parser.error("give --out BUNDLE, and at least one sentence")
    try:
        recipe = Recipe.model_validate_json((args.checkpoint / RECIPE).read_bytes())
    except (OSError, ValidationError) as error:
        raise InputError(f"{args.checkpoint}: not a checkpoint. {HOW}") from error
    if not (args.checkpoint / "model.safetensors").exists():
        raise InputError(f"{args.checkpoint}: training has not finished. Run the same export.train command to resume.")
    if args.out.exists() and not (
        args.out.is_dir() and {each.name for each in args.out.iterdir()} <= {MANIFEST, *FILES[recipe.tracker]}
    ):
        raise InputError(f"{args.out}: exists, and is not just a bundle. Choose another --out.")
    require_extra(recipe.tracker)
    bundling = import_module("export.bundling" if recipe.tracker == "bert" else "export.copyt5.bundling")
    record = bundling.make_bundle(args.checkpoint, recipe, args.out, args.sentences, args.max_loss)
    print(f"{args.out}: {record['int8']}% of fresh sentences are right in int8, and {record['torch']}% in torch.")


if __name__ == "__main__":
    run(main)
