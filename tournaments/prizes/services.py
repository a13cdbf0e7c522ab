from collections.abc import Iterable, Mapping

from django.db import transaction
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.models import User
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.services.competitions import require_organiser
from tournaments.prizes.models import Issuer, PrizeRule, SpecialAward

Saved = PrizeRule | SpecialAward | Issuer


@transaction.atomic
def save(actor: User, row: Saved, sections: Iterable[Section] = ()) -> None:
    require_organiser(actor, row.competition)
    fields = [field.name for field in row._meta.fields if field.name not in ("id", "competition")]
    audit.save(actor, gettext_noop("Saved a prize"), row, fields)
    if isinstance(row, PrizeRule) and set(row.sections.all()) != set(sections):
        row.sections.set(sections)
        audit.record(actor, gettext_noop("Saved a prize"), row, sections=[each.name for each in sections])


@transaction.atomic
def remove(actor: User, row: Saved) -> None:
    require_organiser(actor, row.competition)
    audit.record(actor, gettext_noop("Removed a prize"), row)
    row.delete()


def copy(actor: User, original: Competition, competition: Competition, sections: Mapping[int, Section]) -> None:
    """A rule for sections that are all gone is left out. Special awards come without their recipients."""
    for rule in PrizeRule.objects.filter(competition=original):
        chosen = list(rule.sections.values_list("pk", flat=True))
        if (kept := [sections[key] for key in chosen if key in sections]) or not chosen:
            rule.pk, rule._state.adding, rule.competition = None, True, competition
            save(actor, rule, kept)
    for award in SpecialAward.objects.filter(competition=original):
        save(actor, SpecialAward(competition=competition, title=award.title))
