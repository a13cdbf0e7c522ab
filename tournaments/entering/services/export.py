from collections import defaultdict
from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.models import Claim
from federation.audit import services as audit
from federation.core.models import User
from federation.site.switches import is_on
from ratings.pools.queries.players import grades
from tournaments.competitions.models import Competition, Entry, WaitingEntry
from tournaments.competitions.queries import all_entries, all_waiting
from tournaments.competitions.services import competitions
from tournaments.competitions.signals import export_columns
from tournaments.entering import queries
from tournaments.entering.models import Place, Question


def _phones(keys: Sequence[int]) -> dict[int, list[str]]:
    found = defaultdict(list)
    linked = Claim.objects.filter(player__in=keys, state=Claim.State.CONFIRMED).exclude(user__phone="")
    for player, phone in linked.values_list("player", "user__phone"):
        found[player].append(phone)
    return found


def _state(place: Place) -> str:
    if isinstance(place, WaitingEntry):
        return _("Waiting list")
    return _("Awaiting verification") if place.awaits_verification else _("Holds a place")


def entry_table(actor: User, competition: Competition) -> list[Sequence[object]]:
    """It has the whole competition, with the waiting lists last. Each call is audited."""
    if not competitions.organises(actor, competition):
        raise PermissionDenied
    found = all_entries().filter(competition=competition).select_related("section__event", "account", "imported_by")
    entries = list(found.order_by("section", "pk"))
    places: list[Place] = [*entries, *all_waiting().filter(competition=competition).order_by("section", "pk")]
    asked = Question.objects.filter(competition=competition).exclude(is_removed=True, answers=None)
    questions = list(asked if competitions.is_organiser(actor, competition) else asked.filter(is_sensitive=False))
    keys = [place.person.pk for place in places if place.player]
    answers, phones, grade_of = queries.answers_by_place(places), _phones(keys), grades(keys)
    extra = [column for source in export_columns.all() for column in source(actor, competition, entries)]
    header = [_("Section"), _("State"), _("ID"), _("Name"), _("Sex"), _("Birth date"), _("Grade"), _("Unit")]
    header += [_("Club or school"), _("Team"), _("Alias"), _("Family's phone"), _("Entered by"), _("Their phone")]
    rows: list[Sequence[object]] = [[*header, *map(str, questions), *(heading for heading, _values in extra)]]
    for place in places:
        person, is_entry = place.person, isinstance(place, Entry)
        maker = place.account or (place.imported_by if isinstance(place, Entry) else place.added_by)
        family = phones[person.pk] if place.player else [place.account.phone] if place.account else []
        grade = grade_of.get(person.pk) if place.player else place.signup and place.signup.grade
        who = (person.public_id, person.name, person.get_sex_display(), person.birth_date or place.birth_date, grade)
        squad = (person.unit, place.club, place.team, place.alias, " ".join(family), maker, maker and maker.phone)
        given = (answer.in_words if (answer := answers[place].get(each.pk)) else "" for each in questions)
        more = (values.get(place.pk, "") if is_entry else "" for _heading, values in extra)
        rows.append([*(str(each or "") for each in (place.section, _state(place), *who, *squad, *given)), *more])
    audit.record(actor, gettext_noop("Downloaded the entries"), competition, rows=len(places))
    is_shown = {0: competition.sections.count() > 1, header.index(_("Grade")): is_on("grades")}
    return [[cell for index, cell in enumerate(row) if is_shown.get(index, True)] for row in rows]
