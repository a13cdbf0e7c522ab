from collections.abc import Iterator
from mimetypes import guess_extension
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from federation.core.states import move_all
from federation.privacy.person import STAND_IN, Person
from federation.privacy.registry import PersonalData
from federation.privacy.search import delete_files, forget_history
from federation.privacy.sheets import DataSheet, data_sheet
from tournaments.competitions.models import (
    Competition,
    Entry,
    EntryRequest,
    PrivacyNotice,
    Section,
    SignupRequest,
    Trust,
    WaitingEntry,
)


def _sign_ups(person: Person) -> QuerySet[SignupRequest]:
    """It includes those from the family's account that were refused, or are still waiting."""
    loose = SignupRequest.objects.filter(player=None, user__in=person.accounts)
    named = [each.pk for each in loose if person.player and person.has_name(each.name)]
    return SignupRequest.objects.filter(Q(player__in=person.players) | Q(pk__in=named))


def places_of(person: Person, model: type[Entry | WaitingEntry]) -> QuerySet[Any]:
    """It includes any as a newcomer, of the same name and birth date."""
    born = [each.birth_date for each in person.records if each.birth_date]
    named = [each.pk for each in model.objects.filter(player=None, birth_date__in=born) if person.has_name(each.name)]
    unverified = Q(player=None, signup__in=list(_sign_ups(person)))
    return model.objects.filter(Q(player__in=person.players) | Q(pk__in=named) | unverified)


def holdings(person: Person) -> Iterator[DataSheet]:
    sign_ups = _sign_ups(person)
    yield data_sheet(
        _("Sign-ups and grade checks"),
        sign_ups,
        {"sent_at": _("Date"), "name": _("Name"), "birth_date": _("Birth date"), "unit": _("Unit")}
        | {"club": _("Club or school"), "guardian": _("Guardian"), "grade": _("Title"), "remarks": _("Note")}
        | {"state": _("State"), "reason": _("Reason"), "consented_to": _("The privacy notice that was agreed to")},
        [(f"certificate{guess_extension(each.content_type) or ''}", each.file) for each in sign_ups if each.file],
    )
    yield data_sheet(
        _("Entries for competitions"),
        places_of(person, Entry).select_related("section__event", "club"),
        {"section.event": _("Event"), "alias": _("Alias"), "team": _("Team"), "club": _("Club or school")}
        | {"birth_date": _("Birth date")},
    )
    yield data_sheet(
        _("Waiting list"),
        places_of(person, WaitingEntry),
        {"section.event": _("Event"), "alias": _("Alias"), "club": _("Club or school"), "birth_date": _("Birth date")},
    )
    yield data_sheet(
        _("Awaiting consent"),
        EntryRequest.objects.filter(player__in=person.players),
        {"section.event": _("Event"), "club": _("Club or school"), "birth_date": _("Birth date")},
    )


def accounts_in_use(person: Person) -> Iterator[int]:
    waiting = SignupRequest.objects.filter(user__in=person.accounts, state=SignupRequest.State.WAITING)
    return (each.user_id for each in waiting if not person.has_name(each.name))


def rows_of_namesakes(person: Person) -> Iterator[QuerySet[Any]]:
    """Another family's child of this name may not be in the register yet."""
    held: list[QuerySet[Any]] = [_sign_ups(person), places_of(person, Entry), places_of(person, WaitingEntry)]
    for own in held:
        loose = own.model.objects.filter(player=None).exclude(pk__in=own.values("pk"))
        yield person.mentions.likely_rows(loose, "name")


def erase(person: Person) -> None:
    # Other accounts may have asked for this player by ID.
    sign_ups = _sign_ups(person) | SignupRequest.objects.filter(player=None, stated_id__in=person.ids)
    entries = places_of(person, Entry)
    waiting = places_of(person, WaitingEntry)
    forget_history(waiting)
    waiting.delete()
    forget_history(sign_ups)
    forget_history(entries)
    EntryRequest.objects.filter(player__in=person.players).delete()
    delete_files(sign_ups)
    move_all(sign_ups, SignupRequest.State.REFUSED)
    emptied = dict.fromkeys(("stated_id", "remarks", "file", "content_type", "guardian", "reason"), "")
    sign_ups.update(name=STAND_IN, birth_date=None, club=None, is_asked_again=False, **emptied)
    entries.update(name=STAND_IN, alias="", birth_date=None, club=None)


PERSONAL_DATA = PersonalData(
    models=(SignupRequest, Entry, WaitingEntry, EntryRequest, Competition, PrivacyNotice, Section, Trust),
    named_things=(Competition,),
    holdings=holdings,
    erase=erase,
    rows_of_namesakes=rows_of_namesakes,
    accounts_in_use=accounts_in_use,
)
