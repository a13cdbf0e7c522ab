from datetime import date

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from federation.core.names import romanised
from federation.register.models import Award, Player, Title
from titles.norms.models import Norm

MILLIMETRES = [MinValueValidator(-40), MaxValueValidator(40)]


def figures_of(subject: Award | Norm) -> dict[str, str | int | None]:
    """It returns what a certificate attests, apart from who and which title."""
    if isinstance(subject, Award):
        return {"basis": subject.basis, "day": subject.awarded_on.isoformat() if subject.awarded_on else ""}
    measure, event = subject.measure, subject.event
    return {
        "event": event.name,
        "day": event.last_day.isoformat(),
        "games": measure.showing.games,
        "score": measure.showing.score,
        "needed": measure.needed,
        "category": measure.standard.category,
        "average": measure.standard.average,
    }


class Certificate(models.Model):
    """A row is never edited. Whether it holds is read from the norm or the title each time."""

    number = models.CharField(max_length=40, unique=True)
    award = models.ForeignKey(Award, models.PROTECT, null=True, related_name="certificates")
    norm = models.ForeignKey(Norm, models.PROTECT, null=True, related_name="certificates")
    name = models.CharField(max_length=100)
    figures = models.JSONField()
    issued_on = models.DateField()
    event_name = models.CharField(max_length=200, blank=True)  # where a grade was earned

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(award=None, norm__isnull=False) | models.Q(award__isnull=False, norm=None),
                name="certificate_of_one_thing",
            )
        ]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("certificate", args=[self.number])

    @property
    def subject(self) -> Award | Norm:
        subject = self.award or self.norm
        assert subject is not None
        return subject

    @property
    def player(self) -> Player:
        return self.subject.player

    @property
    def latin_name(self) -> str:
        return self.player.latin if self.player.name == self.name else romanised(self.name)

    @property
    def title(self) -> Title:
        return self.subject.title

    @property
    def revoked_on(self) -> date | None:
        subject = self.subject
        return subject.revoked_on if isinstance(subject, Award) else subject.lost_on

    @property
    def withdrawn_on(self) -> date | None:
        return self.award.withdrawn_on if self.award else None

    @property
    def has_old_name(self) -> bool:
        return self.name != self.player.kept.name

    @property
    def is_outdated(self) -> bool:
        """It says whether the norm or title stands, but with corrected figures."""
        return bool(self.figures != figures_of(self.subject))


class CertificateDesign(models.Model):
    """This is the one row that says how a grade's certificate looks. Until staff save it, the defaults hold."""

    heading = models.CharField(_("Heading"), max_length=30, default="象棋棋士等级证书")
    wording = models.TextField(_("Wording"), max_length=200, default="经审核，授予{姓名}象棋{称号}称号，特发此证。")
    issuer = models.CharField(_("Issued by"), max_length=40, blank=True)
    logo = models.FileField(upload_to="design", max_length=200, blank=True)
    seal = models.FileField(upload_to="design", max_length=200, blank=True)
    prefix = models.CharField(_("Numbers begin with"), max_length=20, default="G{年}-")
    digits = models.PositiveSmallIntegerField(
        _("Digits"), default=5, validators=[MinValueValidator(1), MaxValueValidator(9)]
    )
    first_number = models.PositiveIntegerField(
        _("First number"), default=1, validators=[MinValueValidator(1), MaxValueValidator(10**9 - 1)]
    )
    is_upright = models.BooleanField(_("Upright paper"), default=False)
    shift_right = models.SmallIntegerField(_("Move the text right, in mm"), default=0, validators=MILLIMETRES)
    shift_down = models.SmallIntegerField(_("Move the text down, in mm"), default=0, validators=MILLIMETRES)

    def __str__(self) -> str:
        return self.heading
