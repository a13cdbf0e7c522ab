from collections.abc import Mapping
from typing import Any

from django.dispatch import receiver

from federation.core.models import User
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.signals import competition_copied
from tournaments.prizes import services


@receiver(competition_copied)
def copy_prizes(
    actor: User, original: Competition, competition: Competition, sections: Mapping[int, Section], **kwargs: Any
) -> None:
    services.copy(actor, original, competition, sections)
