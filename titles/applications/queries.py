from collections.abc import Sequence
from datetime import date

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from titles.applications.models import Application, TitleReview
from titles.norms.models import Norm
from titles.norms.queries import all_norms, events_without_norm, holds, rules_on
from titles.rules import applications
from tournaments.checks.eligibility import Condition


def with_evidence(found: QuerySet[Application]) -> QuerySet[Application]:
    related = found.select_related("player__unit", "title", "unit", "event", "route", "applicant", "award")
    return related.prefetch_related(Prefetch("norms", all_norms()), "attachments")


def day_of(application: Application, norms: Sequence[Norm]) -> date:
    evidence = [norm.evidence for norm in norms]
    return applications.day_of_application(application.applied_on, evidence, timezone.localdate())


def checklist(application: Application, norms: Sequence[Norm] | None = None) -> list[Condition]:
    """`norms` stands in for the stored choice, while the form is being filled in."""
    held = holds(application.player, application.title)
    if application.event_id:
        return [applications.title_not_held(held)]
    chosen = list(application.norms.all()) if norms is None else norms
    day = day_of(application, chosen)
    rules = rules_on(day)
    others = events_without_norm(application.player, application.title, rules)
    return list(applications.checklist([norm.evidence for norm in chosen], day, held, rules, others))


def open_reviews() -> QuerySet[TitleReview]:
    return TitleReview.objects.filter(settled_on=None).select_related("award__player", "award__title", "event")
