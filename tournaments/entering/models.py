from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from federation.register.models import Player
from tournaments.competitions.models import Competition, Entry, WaitingEntry

Place = Entry | WaitingEntry


class Question(models.Model):
    class Kind(models.TextChoices):
        TEXT = "text", pgettext_lazy("of a question", "Text")
        CHOICE = "choice", pgettext_lazy("of a question", "Choice")
        DECLARATION = "declaration", _("A declaration to accept")
        PORTRAIT = "portrait", _("Portrait")

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="+")
    kind = models.CharField(_("Kind of answer"), max_length=12, choices=Kind, default=Kind.TEXT)
    label = models.CharField(_("Question"), max_length=100)
    details = models.TextField(_("Explanation, or the declaration's wording"), blank=True, max_length=5000)
    options = models.TextField(_("Choices, one to a line"), blank=True, max_length=2000)
    is_required = models.BooleanField(_("An answer is required"), default=False)
    is_sensitive = models.BooleanField(_("Sensitive, such as an ID card number"), default=False)
    is_removed = models.BooleanField(default=False)  # Its answers stay, since a consent must not be lost.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label

    @property
    def field_name(self) -> str:
        return f"question_{self.pk}"

    @property
    def choices(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, self.options.splitlines()))))

    @property
    def wording(self) -> str:
        return f"{self.label}\n{self.details}".strip()


class Answer(models.Model):
    """It belongs to an entry or to a place in line. For a declaration, the row itself is the consent."""

    question = models.ForeignKey(Question, models.PROTECT, related_name="answers")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    waiting = models.ForeignKey(WaitingEntry, models.CASCADE, null=True, related_name="+")
    wording = models.TextField()  # the question as it was shown
    text = models.CharField(max_length=500, blank=True)
    file = models.FileField(upload_to="portraits/%Y", max_length=200, blank=True)
    given_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    given_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["question_id"]
        constraints = [
            models.UniqueConstraint(fields=["question", "entry"], name="one_answer_an_entry"),
            models.UniqueConstraint(fields=["question", "waiting"], name="one_answer_a_place_in_line"),
        ]

    def __str__(self) -> str:
        return str(self.question)

    @property
    def in_words(self) -> str:
        if self.question.kind == Question.Kind.DECLARATION:
            return str(_("Accepted at %s") % f"{timezone.localtime(self.given_at):%Y-%m-%d %H:%M}")
        return str(_("Photo received")) if self.file else self.text


class ClaimCode(models.Model):
    """Whoever has the code may link this player to an account, once. Only its hash is stored."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    code_hash = models.CharField(max_length=64, unique=True)
    issued_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.player.public_id
