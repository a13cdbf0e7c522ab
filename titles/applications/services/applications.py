"""The applicant drafts, sends and withdraws an application."""

from collections.abc import Sequence
from pathlib import PurePath

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.permissions import representatives, represents
from federation.audit import services as audit
from federation.core import photos, uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.site import services as site
from titles.applications import queries
from titles.applications.models import Application, Attachment
from titles.awards import services as awards
from titles.norms.models import Norm
from titles.norms.services.notices import tell

State = Application.State
MAX_ATTACHMENT_BYTES = 5 * 2**20
MAX_ATTACHMENTS = 5
SIGNATURES = {".pdf": b"%PDF-", ".jpg": b"\xff\xd8\xff", ".jpeg": b"\xff\xd8\xff", ".png": b"\x89PNG\r\n\x1a\n"}


def begin_move(application: Application, state: str, seen: int | None = None) -> None:
    """This takes the lock that awards take, and refuses unless the stored application may make the move."""
    site.lock()
    application.refresh_from_db()
    if application.can_move_to(state) and seen not in (None, application.moves):
        raise RefusalError(_("The application changed while this page was open. Look at it again."))
    awards.move(application, state)


def require_checklist(application: Application) -> None:
    if unmet := [condition.finding for condition in queries.checklist(application) if not condition.met]:
        raise RefusalError(_("The application can't succeed as it stands."), unmet)


def _require_representative(actor: User, application: Application) -> None:
    if not represents(actor, application.player):
        raise PermissionDenied


def _open_for_editing(actor: User, application: Application) -> None:
    _require_representative(actor, application)
    site.lock()
    if application.pk:
        application.refresh_from_db()
    if application.state not in Application.EDITABLE:
        raise application.not_now()


def save_draft(
    actor: User,
    application: Application,
    norms: Sequence[Norm],
    contact: str = "",
    statement: str = "",
    files: Sequence[tuple[str, bytes]] = (),
) -> Application:
    _check_files(files)
    files = [(filename, photos.without_metadata(data)) for filename, data in files]
    with transaction.atomic():
        _open_for_editing(actor, application)
        player, title = application.player, application.title
        if any((norm.player_id, norm.title_id) != (player.pk, title.pk) for norm in norms):
            raise PermissionDenied
        if (
            not application.pk
            and player.applications.filter(title=title, event=None, state__in=Application.OPEN).exists()
        ):
            raise RefusalError(_("An application for this title is already in hand."))
        _require_room(len(files) + (application.attachments.count() if application.pk else 0))
        action = gettext_noop("Changed an application") if application.pk else gettext_noop("Started an application")
        application.contact, application.statement = contact, statement
        application.applicant, application.unit = actor, player.unit
        application.save()
        application.norms.set(norms)
        for filename, data in files:
            attachment = Attachment(application=application, filename=filename)
            uploads.keep(attachment.file, data)
            attachment.save()
        events = ", ".join(norm.event.code for norm in norms)
        audit.record(actor, action, application, norms=events, attached=len(files))
        return application


def _require_room(attachments: int) -> None:
    if attachments > MAX_ATTACHMENTS:
        raise RefusalError(_("An application can have at most %s attachments.") % MAX_ATTACHMENTS)


def _check_files(files: Sequence[tuple[str, bytes]]) -> None:
    _require_room(len(files))
    for filename, data in files:
        if len(data) > MAX_ATTACHMENT_BYTES:
            raise RefusalError(_("The file is over the limit of %s MB.") % (MAX_ATTACHMENT_BYTES // 2**20))
        signature = SIGNATURES.get(PurePath(filename).suffix.lower())
        if signature is None or not data.startswith(signature):
            raise RefusalError(_("“%s” is not a PDF, JPEG or PNG file.") % filename)


@transaction.atomic
def remove_attachment(actor: User, attachment: Attachment) -> None:
    _open_for_editing(actor, attachment.application)
    audit.record(actor, gettext_noop("Removed an attachment"), attachment.application, stored_as=attachment.file.name)
    attachment.delete()


@transaction.atomic
def submit(actor: User, application: Application) -> None:
    _open_for_editing(actor, application)
    begin_move(application, State.SUBMITTED)
    require_checklist(application)
    application.applied_on = queries.day_of(application, list(application.norms.all()))
    application.applicant, application.unit, application.reason = actor, application.player.unit, ""
    application.save()
    audit.record(actor, gettext_noop("Sent an application"), application)
    awards.ask_for_decision(application)


def tell_applicants(actor: User, application: Application, message: str) -> None:
    player, link = application.player, application.get_absolute_url()
    people = set(representatives(player)) - {actor}
    tell(people, message, link, player, application.title, reason=application.reason, day=application.notice_until)


@transaction.atomic
def withdraw(actor: User, application: Application) -> None:
    _require_representative(actor, application)
    begin_move(application, State.WITHDRAWN)
    application.reason = ""
    application.save()
    audit.record(actor, gettext_noop("Withdrew an application"), application)
    tell_applicants(
        actor, application, gettext_noop("The application of %(player)s for the title %(title)s is withdrawn.")
    )


def lapse(actor: User, application: Application, action: str) -> None:
    """It closes an application that has lost its point. `action` says why."""
    begin_move(application, State.WITHDRAWN)
    application.lapsed, application.reason = True, ""
    application.save()
    audit.record(actor, action, application)
