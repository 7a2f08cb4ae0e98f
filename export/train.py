"""Trains a BERT NLU or a CopyT5 on what is generated from a domain. Run it again to resume."""

import argparse
import hashlib
from importlib import import_module
from pathlib import Path

from pydantic import ValidationError

from edgedial.config.bundled import bundled_domains
from edgedial.domain.loading import load_domain
from edgedial.errors import InputError
from edgedial.models.bundle import FILES, MANIFEST, SHIPPED
from export.command import require_extra, run
from export.recipe import DECODER_LAYERS, RECIPE, Recipe
from export.wordings import load_wordings

BASES = {"bert": "sentence-transformers/all-MiniLM-L6-v2", "copyt5": str(SHIPPED / "copyt5")}
_FULL_NAMES = {"bert-base-uncased": "google-bert/bert-base-uncased", "t5-small": "google-t5/t5-small"}
EXAMPLES = 40_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m export.train", description=__doc__)
    parser.add_argument("--domain", action="append", required=True, metavar="NAME|PATH", help="may be repeated")
    parser.add_argument("--out", type=Path, required=True, metavar="CHECKPOINT")
    parser.add_argument("--tracker", choices=list(FILES), default="bert")
    parser.add_argument("--base", metavar="MODEL", help="on the hub or in a folder; for CopyT5, also a bundle")
    parser.add_argument("--chatter", type=Path, metavar="FILE", help="sentences that ask nothing of the robot")
    parser.add_argument("--examples", type=int, default=EXAMPLES, metavar="N", help=f"default: {EXAMPLES}")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, metavar="N")
    parser.add_argument("--batch", type=int, default=32, metavar="N")
    copyt5 = parser.add_argument_group("for CopyT5")
    copyt5.add_argument("--multiwoz", type=Path, metavar="FOLDER", help="train `concierge` on these dialogues too")
    copyt5.add_argument("--transcripts", type=Path, metavar="FILE", help="from python -m export.transcripts")
    copyt5.add_argument("--decoder-layers", type=int, default=DECODER_LAYERS, metavar="N")
    copyt5.add_argument("--without", action="append", default=[], choices=["copy", "augmentation", "post-training"])
    args = parser.parse_args()
    if min(args.examples, args.batch, args.decoder_layers) < 1:
        parser.error("--examples, --batch and --decoder-layers must be at least 1")
    if args.multiwoz and not (args.tracker == "copyt5" and "concierge" in args.domain):
        parser.error("--multiwoz needs --tracker copyt5 and --domain concierge")
    base = args.base or BASES[args.tracker]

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
        base=_FULL_NAMES.get(base, base),
        chatter=args.chatter and args.chatter.resolve(),
        examples=args.examples,
        seed=args.seed,
        tracker=args.tracker,
        batch=args.batch,
        multiwoz=args.multiwoz and args.multiwoz.resolve(),
        transcripts=args.transcripts and args.transcripts.resolve(),
        decoder_layers=args.decoder_layers,
        # A bundle has had its post-training, and would forget how to track.
        without=sorted({*args.without, *["post-training"] * Path(base, MANIFEST).exists()}),
        fingerprint=hashlib.sha256(texts.encode()).hexdigest(),
    )
    next(recipe.generated(recipe.seed))  # a fault in the wordings or the chatter shows before anything is written
    require_extra(args.tracker)
    _claim(args.out, recipe)

    import_module("export.fitting" if args.tracker == "bert" else "export.copyt5.fitting").fit(
        recipe, args.out, args.threads
    )
    print(f"Trained. Next: python -m export.quantize {args.out} --out BUNDLE")


def _claim(out: Path, recipe: Recipe) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        is_same = (out / RECIPE).is_file() and Recipe.model_validate_json((out / RECIPE).read_bytes()) == recipe
        if any(out.iterdir()) and not is_same:
            raise InputError(
                f"{out}: holds other files, or a run with other options or wordings. Choose another --out."
            )
        (out / RECIPE).write_text(recipe.model_dump_json(indent=2))
    except ValidationError as error:
        raise InputError(f"{out / RECIPE}: damaged. Choose another --out.") from error
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}.") from error


if __name__ == "__main__":
    run(main)
