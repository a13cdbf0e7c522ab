from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs.notices import notify
from federation.register.models import Arbiter
from federation.site import services as site
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.queries import sections_on
from tournaments.competitions.services.competitions import require_organiser
from tournaments.events.permissions import standing
from tournaments.events.queries import latest_report
from tournaments.events.services import events
from tournaments.hall.models import Appointment

Role = Appointment.Role


@transaction.atomic
def appoint(
    actor: User, competition: Competition, arbiters: Sequence[Arbiter], role: str, sections: Collection[Section]
) -> None:
    """They then work in these sections and no others. A chief who is replaced stays as an arbiter."""
    if role == Role.CHIEF and len(arbiters) > 1:
        raise RefusalError(_("Choose one chief arbiter."))
    _post(actor, competition, arbiters, sections, role == Role.CHIEF)
    for arbiter in arbiters:
        known = Appointment.objects.filter(competition=competition, arbiter=arbiter).first()
        appointment = known or Appointment(competition=competition, arbiter=arbiter)
        appointment.role = role
        audit.save(actor, gettext_noop("Appointed an arbiter"), appointment, ["role"])
    told = [each.user for each in arbiters if each.user and each.user != actor]
    notify(
        told,
        gettext_noop("You are appointed as an arbiter at %(event)s."),
        competition.desk_url,
        event=competition.name,
    )


@transaction.atomic
def release(actor: User, competition: Competition, arbiter: Arbiter) -> None:
    _post(actor, competition, [arbiter], (), is_chief=False)
    Appointment.objects.filter(competition=competition, arbiter=arbiter).delete()


def _post(
    actor: User, competition: Competition, arbiters: Sequence[Arbiter], sections: Collection[Section], is_chief: bool
) -> None:
    require_organiser(actor, competition)
    site.lock()
    changes = []
    for section in sections_on(competition):
        event = latest_report(section.event).stated_event
        before = event.arbiters
        others, own = [each for each in before if each not in arbiters], list(arbiters) * (section in sections)
        kept = [each for each in before if each in others or each in own]
        after = [*own, *others] if is_chief else [*kept, *(each for each in own if each not in kept)]
        has_chief = bool(is_chief and own) or (bool(before) and before[0] in others)
        if after and not has_chief:
            raise RefusalError(_("Appoint a chief arbiter for %s first.") % section)
        if after != before and not standing(actor, section.event).organises:
            raise RefusalError(_("Only its host, its arbiters or staff can change the arbiters of %s.") % section)
        changes += [(section, event, after)] * (after != before)
    for section, event, after in changes:
        try:
            events.change_event(actor, event, after, "")
        except RefusalError as refusal:
            raise RefusalError(_("%(place)s: %(message)s") % {"place": section, "message": refusal}) from refusal
