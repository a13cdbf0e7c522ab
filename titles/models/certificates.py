from datetime import date

from django.db import models
from django.urls import reverse

from federation.models import Award, Player, Title
from federation.names import romanised
from titles.models.norms import Norm


def figures_of(subject: Award | Norm) -> dict[str, str | int | None]:
    """What a certificate attests, apart from who and which title."""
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
    """Never edited. Whether it holds is read from the norm or the title each time."""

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
    def is_outdated(self) -> bool:
        """The norm or title stands, but with corrected figures."""
        return bool(self.figures != figures_of(self.subject))
