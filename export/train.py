"""Trains a BERT NLU on sentences generated from a domain. Run it again to resume."""

import argparse
import hashlib
from pathlib import Path

from edgedial.domain.loading import bundled_domains, load_domain
from edgedial.errors import InputError
from export.command import require_extra, run
from export.recipe import RECIPE, Recipe
from export.wordings import load_wordings

BASE = "sentence-transformers/all-MiniLM-L6-v2"
EXAMPLES = 40_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m export.train", description=__doc__)
    parser.add_argument("--domain", action="append", required=True, metavar="NAME|PATH", help="may be repeated")
    parser.add_argument("--out", type=Path, required=True, metavar="CHECKPOINT")
    parser.add_argument("--tracker", choices=["bert"], default="bert")
    parser.add_argument("--base", default=BASE, metavar="MODEL", help="a BERT on the hub or in a folder")
    parser.add_argument("--chatter", type=Path, metavar="FILE", help="sentences that ask nothing of the robot")
    parser.add_argument("--examples", type=int, default=EXAMPLES, metavar="N", help=f"default: {EXAMPLES}")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, metavar="N")
    args = parser.parse_args()
    if args.examples < 1:
        parser.error("--examples must be at least 1")

    domains = {each: load_domain(each) for each in args.domain}
    sources = {
        domain.path.stem: each if each in bundled_domains() else str(domain.path.resolve())
        for each, domain in domains.items()
    }
    if len(sources) < len(domains):
        raise InputError("Two of the domain files have the same name. Rename one.")
    texts = "".join(
        each.spec.model_dump_json(exclude={"model"}) + load_wordings(each).model_dump_json()
        for each in domains.values()
    )
    recipe = Recipe(
        sources=sources,
        domains={domain.path.stem: domain.signature for domain in domains.values()},
        base="google-bert/bert-base-uncased" if args.base == "bert-base-uncased" else args.base,
        chatter=args.chatter and args.chatter.resolve(),
        examples=args.examples,
        seed=args.seed,
        fingerprint=hashlib.sha256(texts.encode()).hexdigest(),
    )
    next(recipe.generated(recipe.seed))  # a fault in the wordings or the chatter shows before anything is written
    require_extra()
    _claim(args.out, recipe)

    from export.fitting import fit

    fit(recipe, args.out, args.threads)
    print(f"Trained. Next: python -m export.quantize {args.out} --out BUNDLE")


def _claim(out: Path, recipe: Recipe) -> None:
    text = recipe.model_dump_json(indent=2)
    try:
        out.mkdir(parents=True, exist_ok=True)
        if any(out.iterdir()) and not ((out / RECIPE).is_file() and (out / RECIPE).read_text() == text):
            raise InputError(
                f"{out}: holds other files, or a run with other options or wordings. Choose another --out."
            )
        (out / RECIPE).write_text(text)
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}.") from error


if __name__ == "__main__":
    run(main)
