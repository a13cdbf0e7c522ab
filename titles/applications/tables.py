from collections.abc import Sequence
from typing import Any

import django_filters
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from federation.register.models import Title
from federation.register.queries.players import search_players
from federation.web.tables import Column, DeskFilter, DeskTable
from titles.applications import permissions, queries
from titles.applications.models import Application


class QueueFilter(DeskFilter):
    title = django_filters.ModelChoiceFilter(label=_("Title"), queryset=Title.objects.all())


class ApplicationFilter(QueueFilter):
    state = django_filters.ChoiceFilter(label=_("State"), choices=Application.State.choices)


class ApplicationTable(DeskTable):
    player = Column(_("Player"), order_by="player__pinyin_key", url=Application.get_absolute_url)
    public_id = Column(_("ID"), accessor="player__public_id", visible=False)
    title = Column(_("Title"), order_by="title__level", note=lambda row: row.basis.label)
    unit = Column(_("Unit"), order_by="unit__name")
    applied_on = Column(_("Day of application"), style="short")
    state = Column(_("State"), tag=lambda row: row.tone)
    search_hint, filterset, export_name = _("Name, pinyin, initials or ID"), ApplicationFilter, "applications"

    def search(self, rows: QuerySet[Application], query: str) -> QuerySet[Application]:
        return rows.filter(player__in=search_players(query).values("pk"))


class QueueTable(ApplicationTable):
    """The officer decides several at once, so each row shows its evidence."""

    player = Column(_("Player"), order_by="player__pinyin_key", template="titles/applications/queue_player.html")
    unit = Column(_("Unit"), visible=False)
    state = Column(_("State"), visible=False)
    evidence = Column(
        _("Evidence"),
        orderable=False,
        exclude_from_export=True,
        style="block",
        template="titles/applications/queue_evidence.html",
    )
    filterset, empty = QueueFilter, _("No application is waiting.")

    def prepare(self, records: Sequence[Any]) -> None:
        request: Any = self.request
        for each in records:
            each.conditions = queries.checklist(each)
            each.has_interest = permissions.has_interest_in(request.user, each)
            if request.method == "POST":
                each.is_ticked = f"{each.pk}:{each.moves}" in request.POST.getlist("chosen")
            else:
                each.is_ticked = request.GET.get("tick") == "all" and each.state == Application.State.SUBMITTED
