"""Finds the domains that come with edgedial."""

from pathlib import Path

BUNDLED = Path(__file__).parents[1] / "domains"


def bundled_domains() -> dict[str, Path]:
    """The file of each bundled domain, by the domain's name."""
    return {path.stem: path for path in sorted(BUNDLED.glob("*.yaml"))}
