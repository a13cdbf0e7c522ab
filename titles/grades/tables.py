from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from federation.register.models import Club, Player
from federation.web.tables import Buttons, Column, DeskTable
from ratings.pools.queries.players import hidden_among, with_aliases
from titles.grades import progress
from tournaments.competitions.queries import sections_to_come
from tournaments.competitions.services.entries import seen_by_coach
from tournaments.competitions.services.families import pupils_of


class GradeEventTable(DeskTable):
    name = Column(_("Event"), url=lambda row: reverse("promotions", args=[row.pk]))
    last_day = Column(_("Last day"), style="short")
    grades_up_to = Column(
        _("Awards grades up to"), order_by="grades_up_to__level", template="titles/grades/ceiling_cell.html"
    )
    proposed = Column(_("Promotions to award"), empty_values=(0,), tag=lambda row: "applied")
    search_fields, search_hint, export_name = (
        ("name",),
        _("Search all competitions that can award grades"),
        "grade-events",
    )


class PupilTable(DeskTable):
    name = Column(_("Name"), order_by="pinyin_key", url=Player.get_absolute_url)
    public_id = Column(_("ID"), visible=False)
    grade = Column(_("Grade"), orderable=False, tag=lambda row: "gold")
    open_ratings = Column(_("Open ratings"), orderable=False)
    steps = Column(_("Next step"), orderable=False, exclude_from_export=True, template="titles/grades/pupil_steps.html")
    coming = Column(_("Entries"), orderable=False)
    certificates = Buttons("titles/grades/pupil_certificates.html")
    search_fields, search_hint, export_name = ("name", "pinyin_key", "public_id"), _("Name or ID"), "pupils"

    def __init__(self, request: HttpRequest, club: Club) -> None:
        self.club = club
        super().__init__(request, pupils_of(club).order_by("pinyin_key"))

    def prepare(self, records: Sequence[Any]) -> None:
        keys = [player.pk for player in records]
        whose, hidden, entries = with_aliases(keys), hidden_among(keys), defaultdict(list)
        coming = seen_by_coach(self.club).filter(player__in=whose, section__in=sections_to_come())
        for entry in coming.select_related("competition", "section__event"):
            entries[whose[entry.player_id or 0]].append(entry)
        for player, standing in zip(records, progress.standings(records), strict=True):
            ratings = () if player.pk in hidden else standing.ratings
            player.standing, player.grade, player.coming = standing, standing.grade or _("No grade"), entries[player.pk]
            player.open_ratings = " · ".join(f"{each.get_pool_display()} {each.rating}" for each in ratings)

    def render_coming(self, record: Any) -> str:
        return " / ".join(entry.section.event.name for entry in record.coming)
