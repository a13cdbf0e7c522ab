"""A competition's certificates are printed by one job, in the federation's design."""

import io

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from PIL import ImageOps

from federation.audit import services as audit
from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.pdf import unprintable
from federation.core.photos import open_picture
from federation.core.progress import Progress, no_progress, share
from federation.jobs import printing
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.register.models import Award
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.pools.queries import players
from titles.certificates import grade_design
from titles.certificates import services as certificates
from titles.certificates.models import CertificateDesign
from titles.grades import queries
from titles.grades.models import CertificateBatch
from tournaments.competitions.models import Entry

JOB = "print-certificates"
DESIGN_FIELDS = (
    *("heading", "wording", "issuer", "prefix", "digits", "first_number"),
    *("is_upright", "shift_right", "shift_down"),
)


@transaction.atomic
def save_design(actor: User, design: CertificateDesign, pictures: dict[str, bytes]) -> None:
    """`pictures` has a new `logo` or `seal`. An empty one removes it."""
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    for name, data in pictures.items():
        if data:
            square, size = io.BytesIO(), (grade_design.PICTURE_PIXELS,) * 2
            ImageOps.pad(open_picture(data).convert("RGBA"), size, color=(255, 255, 255, 0)).save(square, "PNG")
            uploads.keep(getattr(design, name), square.getvalue())
        else:
            setattr(design, name, "")
    changes = audit.changes(design, DESIGN_FIELDS)
    design.save()
    if changes or pictures:
        audit.record(actor, gettext_noop("Changed the design of the certificates"), design, **changes)


@transaction.atomic
def start(actor: User, batch: CertificateBatch) -> CertificateBatch:
    require(actor, Can.DECIDE_TITLES)
    if not queries.grades_awarded_in(queries.sections_with(batch.event)):
        raise RefusalError(_("No grade has been awarded in this competition yet."))
    batch.created_by = actor
    batch.save()
    jobs.enqueue(JOB, str(batch.pk), batch_id=batch.pk)
    return batch


def job_of(batch: CertificateBatch) -> Job | None:
    return Job.objects.filter(kind=JOB, key=str(batch.pk)).last()


def _in_order(batch: CertificateBatch) -> list[tuple[str, Award]]:
    """It returns each with its group's or club's name. Those of no club come last, by unit, and a higher grade
    comes first."""
    events, by_club = queries.sections_with(batch.event), batch.order == batch.Order.CLUB
    entries = Entry.objects.filter(section__event__in=events, player__isnull=False, club__isnull=False)
    entered = {player or 0: club for player, club in entries.values_list("player", "club__name")}
    clubs = {now: entered[was] for was, now in players.survivors(entered).items()}
    found = []
    for event, award in queries.grades_awarded_in(events):
        player = award.player
        club = clubs.get(player.pk) or (player.club.name if player.club else "")
        pile = (club or player.unit.name) if by_club else event.name
        key = ((not club, pile) if by_club else (), event.pk, -award.title.level, player.pinyin_key)
        found.append((key, pile, award))
    return [(pile, award) for _key, pile, award in sorted(found, key=lambda each: each[0])]


@jobs.handler(JOB)
def print_batch(progress: Progress, batch_id: int) -> None:
    """A certificate keeps its number, so a second printing uses up none."""
    if (batch := CertificateBatch.objects.filter(pk=batch_id).first()) is None:
        return
    awards, issued, batch.unprintable, batch.piles = _in_order(batch), [], [], []
    for done, (pile, award) in enumerate(awards):
        if done % 20 == 0:
            progress(40 * done // len(awards))
        if unprintable(award.player.name):
            batch.unprintable.append(award.player_id)
            continue
        issued.append(certificates.issue(batch.created_by, award))
        if not batch.piles or batch.piles[-1][0] != pile:
            batch.piles.append([pile, len(issued), 0])
        batch.piles[-1][2] = len(issued)
    if issued:
        document = grade_design.certificates_document(issued, batch.text_only, share(progress, 2, 3, 5))
        printing.save(batch.file_key, document, no_progress)
    batch.pages = len(issued)
    batch.save()


@jobs.schedule.register()
def discard_old_batches() -> None:
    CertificateBatch.objects.filter(created_at__lt=timezone.now() - printing.KEPT_FOR).delete()
