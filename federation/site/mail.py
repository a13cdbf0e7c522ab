from smtplib import SMTPNotSupportedError, SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import send_mail
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.progress import Progress
from federation.core.tables.controls import without_controls
from federation.jobs import services as jobs
from federation.jobs.models import Notice
from federation.site.models import Federation
from federation.site.public_url.queries import site_url


def send(address: str, text: str, link: str, details: str = "") -> None:
    if not settings.MAIL_IS_SET_UP:
        raise RefusalError(_("Mail is not set up."))
    subject = " ".join(without_controls(f"[{Federation.objects.get()}] {text}").split())
    try:
        send_mail(
            Truncator(subject).chars(100),
            "\n\n".join(filter(None, [text, details, f"{site_url()}{link}\n"])),
            None,
            [address],
        )
    except OSError as fault:
        if refusal := _lasting_refusal(fault):
            raise RefusalError(refusal) from fault
        raise jobs.OutageError from fault


def _lasting_refusal(fault: OSError) -> str:
    """SMTP's 5xx means that trying again won't help. The server's own words may name a person, so they are not kept."""
    if isinstance(fault, SMTPRecipientsRefused) and all(code >= 500 for code, _why in fault.recipients.values()):
        return _("The mail server refused the address.")
    if isinstance(fault, SMTPResponseException) and fault.smtp_code >= 500:
        return (
            _("The mail server refused with the code %s. Check the mail settings, then start the job again.")
            % fault.smtp_code
        )
    if isinstance(fault, SMTPNotSupportedError):
        return _("The mail server doesn't offer the encryption or the login that the mail settings ask for.")
    return ""


@jobs.handler("mail-notice")
def mail_notice(_progress: Progress, notice_id: int) -> None:
    notice = Notice.objects.select_related("user").filter(pk=notice_id).first()
    if notice is None or notice.mailed_at or not (notice.user.is_active and notice.user.email):
        return
    with translation.override(notice.user.language):
        send(notice.user.email, str(notice), notice.link, notice.arguments.get("details", ""))
    notice.mailed_at = timezone.now()
    notice.save(update_fields=["mailed_at"])
