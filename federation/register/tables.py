from collections.abc import Sequence
from typing import Any

import django_filters
from dateutil.relativedelta import relativedelta
from django import forms
from django.db.models import Case, Count, Q, QuerySet, When
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from federation.core.names import name_key
from federation.discipline.queries import banned_players
from federation.register import signals
from federation.register.models import Arbiter, Club, Player, Sex, SideEffect, Title, Unit
from federation.register.queries.players import find_players
from federation.register.queries.titles import awards_held, best_titles
from federation.web.tables import Column, DeskFilter, DeskTable
from federation.web.template_tags import day
from federation.web.views import MAX_FOUND

ACTIVE, BANNED, HIDDEN = "active", "banned", "hidden"
STATUSES = [
    *((value or ACTIVE, label) for value, label in Player.Status.choices),
    (BANNED, _("Banned today")),
    (HIDDEN, _("Hidden from the public")),
]


class AgeFilter(django_filters.Filter):
    field_class = forms.IntegerField


class UnitFilter(DeskFilter):
    unit = django_filters.ModelChoiceFilter(label=_("Unit"), queryset=Unit.objects.all())


class PlayerFilter(UnitFilter):
    """Ages are whole years today, so an age limit leaves out those with no birth date."""

    sex = django_filters.ChoiceFilter(label=_("Sex"), choices=Sex.choices)
    grade = django_filters.ModelChoiceFilter(label=_("Highest title"), queryset=Title.objects.all(), method="by_grade")
    status = django_filters.ChoiceFilter(label=_("Player’s status"), choices=STATUSES, method="by_status")
    youngest = AgeFilter(label=_("Age from"), min_value=0, max_value=120, method="by_age")
    oldest = AgeFilter(label=_("Age up to"), min_value=0, max_value=120, method="by_age")

    def by_grade(self, players: QuerySet[Player], name: str, grade: Title) -> QuerySet[Player]:
        held = awards_held(timezone.localdate())
        higher = held.filter(title__level__gt=grade.level).values("player")
        return players.filter(pk__in=held.filter(title=grade).values("player")).exclude(pk__in=higher)

    def by_status(self, players: QuerySet[Player], name: str, status: str) -> QuerySet[Player]:
        if status == BANNED:
            return players.filter(pk__in=list(banned_players(timezone.localdate(), timezone.localdate())))
        if status == HIDDEN:
            return players.filter(is_hidden=True).exclude(status=Player.Status.ERASED)
        return players.filter(status=status.removeprefix(ACTIVE))

    def by_age(self, players: QuerySet[Player], name: str, age: int) -> QuerySet[Player]:
        if name == "youngest":
            return players.filter(birth_date__lte=timezone.localdate() - relativedelta(years=age))
        return players.filter(birth_date__gt=timezone.localdate() - relativedelta(years=age + 1))


class PlayerTable(DeskTable):
    name = Column(
        _("Name"),
        order_by="pinyin_key",
        url=lambda row: reverse("edit_player", args=[row.pk]),
        note=lambda row: row.remark,
    )
    public_id = Column(_("ID"), style="short")
    sex = Column(_("Sex"))
    unit = Column(_("Unit"), order_by="unit__name")
    birth_date = Column(_("Birth date"), style="short")
    best_title = Column(_("Highest title"), orderable=False)
    rating = Column(_("Rating"), orderable=False, style="number", system="national")
    search_hint, filterset, export_name = _("Name, pinyin, initials or ID"), PlayerFilter, "players"

    def search(self, rows: QuerySet[Player], query: str) -> QuerySet[Player]:
        """The best match, such as the player with that ID, comes first."""
        keys = [player.pk for player in find_players(query, MAX_FOUND)]
        return rows.filter(pk__in=keys).order_by(Case(When(pk__in=keys[:1], then=0), default=1), "pinyin_key")

    def prepare(self, records: Sequence[Any]) -> None:
        today, keys = timezone.localdate(), [player.pk for player in records]
        titles = best_titles(today, keys)
        ratings = {key: rating for read in signals.rating_sources.all() for key, rating in read(today, keys).items()}
        retracted = set(SideEffect.objects.filter(player__in=keys, is_retracted=True).values_list("player", flat=True))
        for player in records:
            player.best_title, player.rating = titles.get(player.pk), ratings.get(player.pk)
            status = player.get_status_display() if player.status else ""
            player.remark = _("Added by mistake") if player.pk in retracted else status

    @cached_property
    def totals(self) -> dict[str, int]:
        return self.records.aggregate(all=Count("pk"), women=Count("pk", filter=Q(sex=Sex.WOMAN)))

    @cached_property
    def total(self) -> int:
        return self.totals["all"]

    def count_in_words(self) -> str:
        return _("Players: %(all)s, of whom women: %(women)s.") % self.totals


class ArbiterFilter(UnitFilter):
    grade = django_filters.ChoiceFilter(label=_("Arbiter grade"), choices=Arbiter.Grade.choices)


class ArbiterTable(DeskTable):
    name = Column(_("Name"), url=lambda row: reverse("edit_arbiter", args=[row.pk]))
    public_id = Column(_("ID"), style="short")
    unit = Column(_("Unit"), order_by="unit__name")
    grade = Column(_("Arbiter grade"), note=lambda row: day(row.grade_since))
    valid_until = Column(_("Registered until"), style="short")
    account = Column(_("Account"), accessor="user__username")
    search_fields, search_hint = ("name", "public_id", "unit__name"), _("Name or ID")
    filterset, export_name = ArbiterFilter, "arbiters"


class ByNameTable(DeskTable):
    search_hint = _("Search by name")

    def search(self, rows: QuerySet[Any], query: str) -> QuerySet[Any]:
        return rows.filter(key__contains=name_key(query))


class UnitKindFilter(DeskFilter):
    kind = django_filters.ChoiceFilter(label=_("Kind"), choices=Unit.Kind.choices)


class UnitTable(ByNameTable):
    name = Column(_("Unit"), url=lambda row: reverse("edit_unit", args=[row.pk]))
    kind = Column(_("Kind"))
    former_names = Column(_("Former names"), orderable=False)
    filterset, export_name = UnitKindFilter, "units"

    def render_former_names(self, record: Unit) -> str:
        return " / ".join(map(str, record.former_names.all()))


class ClubFilter(UnitFilter):
    kind = django_filters.ChoiceFilter(label=_("Kind"), choices=Club.Kind.choices)


class ClubTable(ByNameTable):
    name = Column(_("Club or school"), url=lambda row: reverse("edit_club", args=[row.pk]))
    kind = Column(_("Kind"))
    unit = Column(_("Unit"), order_by="unit__name")
    contact = Column(_("Contact person"))
    phone = Column(_("Telephone"), style="short")
    role_set = Column(_("Coach"), orderable=False)
    filterset, export_name = ClubFilter, "clubs"

    def render_role_set(self, record: Club) -> str:
        return " / ".join(str(role.user) for role in record.role_set.all())


class TitleTable(DeskTable):
    name = Column(_("Title"), empty_values=(), order_by="level", url=lambda row: reverse("edit_title", args=[row.pk]))
    code = Column(_("Code"), visible=False)
    level = Column(_("Level"), style="number")
    spellings = Column(_("Other spellings"), orderable=False)
    search_fields, search_hint = ("name_zh", "name_en", "spellings", "code"), _("Search by name")
    export_name = "titles"

    def render_name(self, record: Title) -> str:
        return str(record)

    def render_spellings(self, value: str) -> str:
        return ", ".join(value.splitlines())
