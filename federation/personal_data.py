from collections.abc import Iterator
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django_otp import device_classes

from federation.accounts.models import ApiToken, Claim, Invitation, Role, ThrottledTry
from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.models import User
from federation.core.names import name_key
from federation.core.states import move_all
from federation.discipline.models import Penalty
from federation.imports.models import RegisterImport, SavedColumns, Upload
from federation.jobs.models import Job, Notice, ScheduledRun
from federation.jobs.printing import path_of
from federation.privacy.person import LATIN_STAND_IN, STAND_IN, Person
from federation.privacy.registry import NO_ROW, PersonalData
from federation.privacy.search import delete_on_commit, forget_history
from federation.privacy.sheets import DataSheet, data_sheet
from federation.register.models import (
    Arbiter,
    Award,
    Club,
    FormerClubName,
    FormerGrade,
    FormerIdentity,
    FormerUnitName,
    OpeningAmendment,
    OtherSpelling,
    Player,
    SideEffect,
    Title,
    Unit,
)
from federation.register.queries.history import LONG_AGO
from federation.register.queries.titles import titles_by_spelling
from federation.rulebook.models import RulebookVersion
from federation.site.models import Federation
from federation.web.models import Submission


def holdings(person: Person) -> Iterator[DataSheet]:
    named = {"public_id": _("ID"), "name": _("Name"), "unit": _("Unit")}
    if person.arbiter:
        grade = {"grade": _("Grade"), "grade_since": _("Grade held since")}
        yield data_sheet(_("Register"), [person.arbiter], named | grade | {"valid_until": _("Registered until")})
        yield data_sheet(
            _("Grades held"), person.arbiter.former_grades.all(), {"grade": _("Grade"), "since": _("First day")}
        )
    else:
        private = ("latin_name", "sex", "birth_date", "guardian", "phone", "coach", "club", "status", "status_since")
        labels = {field.name: str(field.verbose_name) for field in Player._meta.fields if field.name in private}
        yield data_sheet(_("Register"), person.records, named | labels | {"is_hidden": _("Not shown to the public")})
    real = [each for each in person.former if each.until > LONG_AGO]
    yield data_sheet(_("Transfers and renames"), real, {"name": _("Name"), "unit": _("Unit"), "until": _("Last day")})
    yield data_sheet(
        _("Titles"),
        Award.objects.filter(player__in=person.players).select_related("title"),
        {"title": _("Title"), "awarded_on": _("Awarded on"), "basis": _("Basis"), "revoked_on": _("Revoked")}
        | {"revocation_reason": _("Reason"), "withdrawn_on": _("Title withdrawn")}
        | {"withdrawal_reason": _("Grounds, as published")},
    )
    yield data_sheet(
        _("Disciplinary record"),
        person.arbiter.penalties.all() if person.arbiter else Penalty.objects.filter(player__in=person.players),
        {"kind": _("Kind"), "first_day": _("First day"), "last_day": _("Last day")}
        | {"grounds": _("Grounds, as published"), "cancelled_on": _("Cancelled on")},
    )
    contacts = {"username": _("Username"), "name": _("Name"), "email": _("E-mail"), "phone": _("Mobile number")}
    yield data_sheet(_("Account"), person.accounts, contacts)
    claims = Claim.objects.filter(player__in=person.players, user__in=person.accounts)
    yield data_sheet(
        _("Players’ accounts"), claims, {"created_at": _("Date"), "state": _("State"), "proof": _("Details")}
    )
    yield _history(person)


def _history(person: Person) -> DataSheet:
    # It loads the file readers, which would slow the start of every command.
    from federation.audit.views.wording import details_in_words

    titles = titles_by_spelling()
    rows = [
        (
            timezone.localdate(entry.at).isoformat(),
            _(entry.action),
            "; ".join(f"{label} {value}" for label, value in details_in_words(entry, titles)),
            entry.reason,
        )
        for entry in audit.history(*person.records or (person.record,))
    ]
    return DataSheet(_("History"), [_("Date"), _("Changes"), _("Details"), _("Reason")], rows)


def rows_of_namesakes(person: Person) -> Iterator[QuerySet[Any]]:
    players = Player.objects.filter(pk__in=[each.pk for each in person.namesakes])
    yield players
    yield Arbiter.objects.filter(pk__in=[each.pk for each in person.arbiters_of_the_name])
    yield User.objects.filter(pk__in=[each.pk for each in person.officials_of_the_name])
    yield Notice.objects.filter(user__claims__player__in=players).exclude(user__in=person.accounts)


def erase(person: Person) -> None:
    _close_accounts(person)
    claims, players = Claim.objects.filter(player__in=person.players), Player.objects.filter(pk__in=person.players)
    arbiters = Arbiter.objects.filter(pk=person.arbiter.pk) if person.arbiter else Arbiter.objects.none()
    invitations = Invitation.objects.filter(Q(accepted_by__in=person.closed_accounts) | Q(arbiter__in=arbiters))
    for rows in (claims, players, arbiters, invitations):
        forget_history(rows)
    move_all(claims, Claim.State.ENDED)
    claims.update(proof="", reason="")
    invitations.update(name=STAND_IN, email="", expires_at=timezone.now())
    arbiters.update(name=STAND_IN, user=None, is_erased=True)
    emptied = dict.fromkeys(("guardian", "phone", "coach", "name_key", "pinyin_key", "initials_key", "latin_key"), "")
    players.update(name=STAND_IN, latin_name=LATIN_STAND_IN, birth_date=None, club=None, **emptied)
    players.update(status=Player.Status.ERASED, status_since=None, is_hidden=True)
    # An old report can still be corrected: its row finds the record by this name, and by the unit of its day.
    players.filter(merged_into=None).update(name_key=name_key(STAND_IN))
    FormerIdentity.objects.filter(player__in=players).update(name=STAND_IN, name_key=name_key(STAND_IN), pinyin_key="")
    SideEffect.objects.filter(player__in=players).delete()
    still_borne = {each.name_key for each in person.namesakes}
    OtherSpelling.objects.filter(name_key__in=person.keys - still_borne).delete()
    for path in path_of("any").parent.glob("*"):
        delete_on_commit(path)


def _close_accounts(person: Person) -> None:
    closed = User.objects.filter(pk__in=[user.pk for user in person.closed_accounts])
    for user in closed:
        user.roles.all().delete()
        user.notices.all().delete()
        user.tokens.update(name="", revoked_at=timezone.now())
        closed.filter(pk=user.pk).update(username=f"erased #{user.pk}")  # nobody can choose a name with a space
    for device in device_classes():
        device.objects.filter(user__in=closed).delete()
    forget_history(closed)
    closed.update(name=STAND_IN, email="", phone="", password=make_password(None), is_active=False)
    closed.update(login_generation=F("login_generation") + 1)
    # A family's account often bears its first child's name.
    named = [user.pk for user in person.accounts if person.has_name(user.name)]
    User.objects.filter(pk__in=named, roles=None).update(name=STAND_IN)


PERSONAL_DATA = PersonalData(
    models=(
        ApiToken,
        Arbiter,
        AuditEntry,
        Award,
        Claim,
        Club,
        Federation,
        FormerClubName,
        FormerGrade,
        FormerIdentity,
        FormerUnitName,
        Invitation,
        Job,
        Notice,
        OpeningAmendment,
        OtherSpelling,
        Penalty,
        Player,
        RegisterImport,
        Role,
        RulebookVersion,
        SavedColumns,
        ScheduledRun,
        SideEffect,
        Submission,
        ThrottledTry,
        Title,
        Unit,
        Upload,
        User,
    ),
    still_changing={AuditEntry: NO_ROW, Notice: NO_ROW},
    not_searched={
        Federation: ["systems_off"],
        RulebookVersion: ["data"],
        SavedColumns: ["names"],
        Submission: ["location", "cookies"],
        Title: ["spellings"],
        Unit: ["moved"],
        Upload: ["columns"],
    },
    named_things=(Arbiter, Club, Federation, Player, Unit, User),
    holdings=holdings,
    erase=erase,
    rows_of_namesakes=rows_of_namesakes,
)
