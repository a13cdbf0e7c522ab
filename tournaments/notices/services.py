from collections.abc import Iterable, Sequence

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core import photos, uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs.models import Notice
from federation.jobs.notices import notify
from federation.site.permissions import Can, can
from tournaments.competitions.services import competitions
from tournaments.notices import queries
from tournaments.notices.models import NoticeFile, PublishedNotice

MAX_FILES = 10


def may_write(user: User | AnonymousUser, notice: PublishedNotice) -> bool:
    """Who hasn't paid is a matter of money, which a chief arbiter doesn't see."""
    if not isinstance(user, User) or notice.competition is None:
        return can(user, Can.EDIT_REGISTER)
    is_about_money = notice.audience == notice.Audience.UNPAID
    return (competitions.organises if is_about_money else competitions.runs)(user, notice.competition)


def _require_author(actor: User, notice: PublishedNotice) -> None:
    if not may_write(actor, notice):
        raise PermissionDenied


def _arguments(notice: PublishedNotice) -> dict[str, str]:
    return {"event": str(notice.competition), "heading": notice.title, "details": notice.text}


def _tell(notice: PublishedNotice, users: Iterable[User]) -> None:
    notify(users, gettext_noop("%(event)s: %(heading)s"), notice.get_absolute_url(), **_arguments(notice))


def stored(name: str, data: bytes) -> NoticeFile:
    """The file is on the disk before any transaction begins."""
    attachment = NoticeFile(filename=name[-200:])
    uploads.keep(attachment.file, photos.without_metadata(data))
    return attachment


@transaction.atomic
def save_notice(
    actor: User, notice: PublishedNotice, added: Sequence[NoticeFile] = (), removed: Iterable[NoticeFile] = ()
) -> None:
    """A new one is sent. A change shows wherever it appears, and is not sent again."""
    _require_author(actor, notice)
    is_new = notice.pk is None
    notice.changed_at = None if is_new else timezone.now()
    audit.save(actor, gettext_noop("Saved a notice"), notice, ["title", "text", "audience", "section"])
    for attachment in removed:
        audit.record(actor, gettext_noop("Removed a notice's attachment"), notice, file=attachment.filename)
        attachment.delete()
    for attachment in added:
        attachment.notice = notice
        attachment.save()
        audit.record(actor, gettext_noop("Added a notice's attachment"), notice, file=attachment.filename)
    if notice.files.count() > MAX_FILES:
        raise RefusalError(_("A notice can have at most %s attachments.") % MAX_FILES)
    if is_new:
        notice.recipients.set(users := list(queries.accounts_reached(notice)))
        _tell(notice, users)
    else:
        Notice.objects.filter(link=notice.get_absolute_url()).update(arguments=_arguments(notice))


@transaction.atomic
def set_withdrawn(actor: User, notice: PublishedNotice, is_withdrawn: bool) -> None:
    """Withdrawing it takes it off its recipients' pages, and stops any mail that has not gone."""
    _require_author(actor, notice)
    if (
        not PublishedNotice.objects.filter(pk=notice.pk)
        .exclude(is_withdrawn=is_withdrawn)
        .update(is_withdrawn=is_withdrawn)
    ):
        return
    audit.record(
        actor, gettext_noop("Withdrew a notice") if is_withdrawn else gettext_noop("Restored a notice"), notice
    )
    if is_withdrawn:
        Notice.objects.filter(link=notice.get_absolute_url()).delete()
    else:
        _tell(notice, notice.recipients.all())
