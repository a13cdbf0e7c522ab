from collections.abc import Iterator

from django.db.models import Count, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.web.inbox import MAX_TASKS, Task, task_sources
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.queries import sections_to_come
from tournaments.competitions.services.competitions import organises
from tournaments.payments import queries
from tournaments.payments.models import Bill, PaymentTerms


def _organised_by(user: User) -> QuerySet[Competition]:
    """Staff may see any competition's money, but have tasks only in their own."""
    hosted = Section.objects.filter(event__host__in=user.unit_ids, competition__is_open=False).values("competition")
    return Competition.objects.filter(Q(organiser=user) | Q(pk__in=hosted))


@task_sources.register(order=17)
def money_tasks(user: User) -> Iterator[Task]:
    owing = Bill.objects.exclude(balance=0).values("competition")
    charging = sections_to_come().filter(fee__gt=0).values("competition")
    found = _organised_by(user).filter(Q(pk__in=owing) | Q(pk__in=charging))
    if not (competitions := {each.pk: each for each in found[:MAX_TASKS] if organises(user, each)}):
        return
    deadlines = dict(PaymentTerms.objects.filter(competition__in=competitions).values_list("competition", "pay_by"))
    for each in found.filter(pk__in=charging).filter(pk__in=competitions.keys() - deadlines.keys()):
        yield Task(_("Say how to pay the entry fee"), reverse("payment_terms", args=[each.pk]), each.name)
    bills = Bill.objects.filter(competition__in=competitions)
    in_time = Q(pk__in=queries.paid_in_time().values("bill"))
    queues = (
        ("paid_in_time", _("Restore or refund places that were paid for in time"), in_time),
        ("unpaid", _("Confirm payments before places lapse"), Q(pk__in=queries.at_risk().values("bill"))),
        ("refund", _("Pay the refunds that are due"), Q(balance__lt=0) & ~in_time),
    )
    for show, text, condition in queues:
        for key, count in bills.filter(condition).order_by().values_list("competition").annotate(Count("pk")):
            due = timezone.localdate(deadlines[key]) if show == "unpaid" else None
            url = reverse("fees", args=[key], query={"show": show})
            yield Task(text, url, competitions[key].name, due, count, is_urgent=show == "paid_in_time")
