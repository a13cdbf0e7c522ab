"""An unpaid place lapses at the payment deadline, after a reminder. The organiser can restore it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs import services as jobs
from federation.site.permissions import operator
from federation.web.template_tags import moment
from tournaments.competitions.models import Entry, SignupRequest
from tournaments.competitions.services import entries, gate
from tournaments.entering.models import Answer
from tournaments.payments import queries, rules
from tournaments.payments.models import ANSWERS, Bill, Charge
from tournaments.payments.services import billing
from tournaments.payments.services.base import begin, tell_payer


@jobs.schedule.register(order=40)
def lapse_unpaid() -> None:
    now, times = timezone.now(), queries.lapse_times(Charge.objects.all())
    due = Charge.objects.filter(pk__in=[key for key, when in times.items() if when <= now])
    for charge in due.select_related("bill__competition").reverse():
        with suppress(RefusalError):  # Play has begun meanwhile, and the place stays.
            _lapse(charge)
    soon = Charge.objects.filter(pk__in=[key for key, when in times.items() if now < when <= now + rules.FAIR_TIME])
    for bill in Bill.objects.filter(pk__in=soon.filter(is_reminded=False).values("bill")):
        _remind(bill, soon.filter(bill=bill))


@jobs.schedule.register(order=41)
def forget_lapsed_entries() -> None:
    """What was kept to restore a place goes once that can no longer be done."""
    is_over = Q(section__event__last_day__lt=timezone.localdate()) | Q(ending=Charge.Ending.RESTORED)
    if charges := list(Charge.objects.filter(is_over, lapsed_entry__has_key=ANSWERS)):
        queries.answers_set_aside(charges).delete()
        Charge.objects.filter(pk__in=[each.pk for each in charges]).update(lapsed_entry={})


@transaction.atomic
def _remind(bill: Bill, charges: QuerySet[Charge]) -> None:
    if charges.filter(is_reminded=False).update(is_reminded=True) and (times := queries.lapse_times(charges)):
        message = gettext_noop("Pay for %(event)s by %(when)s, or the place lapses. Put %(code)s in the message.")
        tell_payer(bill, message, when=moment(min(times.values())), code=bill.code)


@transaction.atomic
def _lapse(charge: Charge) -> None:
    gate.lock(charge.bill.competition)
    when = queries.lapse_times(Charge.objects.filter(pk=charge.pk)).get(charge.pk)
    if when is None or when > timezone.now():
        return  # It was paid for while this waited for the lock.
    charge.refresh_from_db()
    entry, player = charge.entry, _name_for_payer(charge)
    assert entry
    # The primary key is kept too, since it is the number on the pass.
    charge.lapsed_entry = {field.attname: getattr(entry, field.attname) for field in Entry._meta.concrete_fields}
    # Its answers and consents are set aside, since they would go with the entry.
    answers = Answer.objects.filter(entry=entry)
    charge.lapsed_entry[ANSWERS] = list(answers.values_list("pk", flat=True))
    answers.update(entry=None)
    billing.end(charge, Charge.Ending.LAPSED)
    entries.withdraw(operator(), entry)
    audit.record(operator(), gettext_noop("Let an unpaid place lapse"), charge)
    message = gettext_noop("The place of %(player)s in %(event)s has lapsed unpaid. If you paid, tell the organiser.")
    tell_payer(charge.bill, message, player=player)


@transaction.atomic
def restore(actor: User, charge: Charge, may_add_place: bool = False) -> Entry:
    """The entry passes the gate again, so a section that has filled meanwhile must grow by a place."""
    begin(actor, charge.bill.competition)
    charge.refresh_from_db()
    if charge.ending != Charge.Ending.LAPSED or not charge.lapsed_entry:
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
    entry = _entry_of(charge)
    Charge.objects.filter(pk=charge.pk).update(player=entry.player)
    entry_gate = gate.begin(actor, entry)
    try:
        entry_gate.admit(entry, is_another=True)
    except gate.SectionFullError:
        if not may_add_place:
            raise
        entry_gate.admit_to_added_place(entry)
    entry_gate.save()
    queries.answers_set_aside([charge]).update(entry=entry)
    Charge.objects.filter(pk=charge.pk).update(ending=Charge.Ending.RESTORED, lapsed_entry={})
    audit.record(actor, gettext_noop("Restored a lapsed place"), charge)
    message = gettext_noop("The place of %(player)s in %(event)s has been restored.")
    tell_payer(charge.bill, message, player=_name_for_payer(charge))
    return entry


def _name_for_payer(charge: Charge) -> str:
    """A squad's leader may not know of a hidden child."""
    is_hidden = charge.person and charge.person.is_hidden and (charge.bill.club_id or charge.bill.unit_id)
    return "—" if is_hidden else charge.player_name


def _entry_of(charge: Charge) -> Entry:
    """What the entry named may have been merged or removed since."""
    entry = Entry()
    for field in Entry._meta.concrete_fields:
        if (value := charge.lapsed_entry.get(field.attname)) is None:
            continue
        if field.related_model is None:
            setattr(entry, field.attname, field.to_python(value))
        elif row := field.related_model._base_manager.filter(pk=value).first():
            setattr(entry, field.name, getattr(row, "merged_into", None) or row)
    entry.club = charge.bill.club or entry.club
    if entry.signup and not entry.player:
        if entry.signup.state not in (SignupRequest.State.WAITING, SignupRequest.State.VERIFIED):
            raise RefusalError(_("The child’s sign-up was refused or taken back, so the place can’t be restored."))
        entry.player = entry.signup.player and entry.signup.player.kept
    return entry
