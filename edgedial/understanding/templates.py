"""Understands sentences that follow the domain's templates. Needs no training."""

from edgedial.domain.loading import Domain
from edgedial.understanding import Context, UserAct
from edgedial.understanding.matching import match
from edgedial.understanding.readings import readings


class TemplateUnderstander:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain

    def understand(self, text: str, context: Context) -> list[UserAct]:
        return readings(match(self._domain, text, replying=bool(context.plan)), text, context, self._domain)
