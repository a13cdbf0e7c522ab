"""A coach, a unit's officer or the organiser imports a squad."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation.core.models import User
from federation.core.names import name_key, unit_key
from federation.imports import reading, running
from federation.imports.importer import Importer, register
from federation.imports.rows import Row
from tournaments.competitions.entry_lists import EntryList
from tournaments.competitions.forms.entries import SquadOptionsForm
from tournaments.competitions.models import Competition, WaitingEntry
from tournaments.competitions.services import gate
from tournaments.competitions.services.competitions import runs
from tournaments.competitions.services.squads import Squad, may_enter_squads
from tournaments.competitions.signals import squad_columns


@register
class SquadImporter(EntryList, Importer):
    kind = "squad"
    page_title = gettext_lazy("Enter a squad")
    confirm_label = gettext_lazy("Enter them")
    help_text = gettext_lazy(
        "One player to a line: the name or the ID. For a newcomer also the sex and the birth date. "
        "A line may also name its club and its unit."
    )
    is_all_or_nothing = False
    max_rows = 2000

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.extras = [source(self.actor, self.competition) for source in squad_columns.all()] if self.subject else []
        for extra in self.extras:
            self.fields.update(extra.columns)

    @cached_property
    def competition(self) -> Competition:
        return Competition.objects.get(pk=self.subject)

    @cached_property
    def squad(self) -> Squad:
        return Squad(self.actor, self.competition, **self.options)

    @property
    def extra_headings(self) -> dict[str, str]:
        """The organiser worded these, so they are the same in every language."""
        return {name: column.spellings[0] for extra in self.extras for name, column in extra.columns.items()}

    def example_rows(self, language: str) -> Iterator[list[str]]:
        header, *rows = super().example_rows(language)
        yield [self.extra_headings.get(cell, cell) for cell in header]
        yield from rows

    def require_permission(self) -> None:
        if not may_enter_squads(self.actor, self.competition):
            raise PermissionDenied

    def start_url(self) -> str:
        return reverse("squad", args=[self.subject])

    def options_form(self, **kwargs: Any) -> SquadOptionsForm:
        organises = runs(self.actor, self.competition)
        return SquadOptionsForm(self.competition, organises, organises or bool(self.actor.unit_ids), **kwargs)

    def is_section(self, text: str) -> bool:
        return any(name_key(each.name) == name_key(text) for each in self.squad.sections) or super().is_section(text)

    def is_club(self, text: str) -> bool:
        return name_key(text) in self.squad.clubs or (unit_key(text) not in self.squad.units and super().is_club(text))

    def is_unit(self, text: str) -> bool:
        return unit_key(text) in self.squad.units or super().is_unit(text)

    def lock(self) -> None:
        gate.lock(self.competition)
        self.__dict__.pop("squad", None)  # What it read before the lock may have changed.

    def check_rows(self, rows: Sequence[Row]) -> None:
        self.squad.check(rows)
        for extra in self.extras:
            extra.check(self.squad.places)

    def save_rows(self, rows: Sequence[Row]) -> None:
        self.squad.save(rows)
        for extra in self.extras:
            extra.save(self.squad.places)

    def describe(self, row: Row) -> Iterator[str]:
        entry, person = row.instance, row.instance.person
        facts = (entry.section, person.public_id or _("Newcomer"), person.get_sex_display(), entry.birth_date)
        team = entry.team if entry.team not in (person.unit.name, str(entry.club)) else ""
        waits = isinstance(self.squad.places.get(row), WaitingEntry) and _("Waiting list")
        return (str(each) for each in (person.name, *facts, person.unit, entry.club, team, waits) if each)

    def warnings(self) -> Iterator[str]:
        if clubs := self.squad.new_clubs():
            yield _("These clubs and schools are added to the register: %s.") % _(", ").join(map(str, clubs))


def enter_squad(actor: User, competition: Competition, text: str, preview: bool = False, **options: Any) -> list[Row]:
    """It takes a list through the whole flow with the columns as guessed, and returns the rows."""
    importer = SquadImporter(actor, str(competition.pk), **options)
    table = reading.read(importer, text.encode("utf-8-sig"))
    return (running.preview(importer, table) if preview else running.confirm(importer, table)).rows
