from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from federation.core.states import StateMachine
from federation.register.models import Player
from federation.site.permissions import RoleKind


class Role(models.Model):
    """It is granted for the federation or, to a unit officer or a coach, for one unit or one club."""

    ONCE_PER_UNIT_FOR = "user"  # so a merge of two units gives nobody a role twice

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="roles")
    kind = models.CharField(_("Role"), max_length=30, choices=RoleKind)
    unit = models.ForeignKey("Unit", models.PROTECT, null=True, blank=True, verbose_name=_("Unit"))
    club = models.ForeignKey("Club", models.PROTECT, null=True, blank=True, verbose_name=_("Club or school"))

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(kind=RoleKind.COACH, club__isnull=False)
                | (~models.Q(kind=RoleKind.COACH) & models.Q(club=None)),
                name="club_for_coaches_only",
            ),
            models.UniqueConstraint(fields=["user", "kind", "unit"], name="role_once_per_unit"),
            models.UniqueConstraint(fields=["user", "kind"], condition=models.Q(unit=None), name="role_once"),
            models.CheckConstraint(
                condition=models.Q(kind=RoleKind.UNIT_OFFICER, unit__isnull=False)
                | (~models.Q(kind=RoleKind.UNIT_OFFICER) & models.Q(unit=None)),
                name="unit_for_unit_officers_only",
            ),
        ]

    def __str__(self) -> str:
        within = self.unit or self.club
        return f"{self.get_kind_display()} · {within}" if within else self.get_kind_display()


class Invitation(models.Model):
    """This is a one-time link that creates an account. Without a role, the account can only be named in an event."""

    token_digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(_("Name"), max_length=100, blank=True)
    email = models.EmailField(_("E-mail"), blank=True)
    kind = models.CharField(_("Role"), max_length=30, choices=RoleKind, blank=True)
    unit = models.ForeignKey("Unit", models.PROTECT, null=True, blank=True, verbose_name=_("Unit"))
    club = models.ForeignKey("Club", models.PROTECT, null=True, blank=True, verbose_name=_("Club or school"))
    arbiter = models.ForeignKey("Arbiter", models.PROTECT, null=True, blank=True)
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()
    accepted_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name


class ApiToken(models.Model):
    """It lets a program act for its owner."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name


class ThrottledTry(models.Model):
    """This is one try at something that is throttled. The key is a keyed hash, so it names nobody."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField()

    class Meta:
        db_table = "federation_attempt"


class Claim(StateMachine):
    """A claim links an account to a player whom it is or looks after. An account may have several players, and a
    player several accounts."""

    class State(models.TextChoices):
        CONFIRMED = "confirmed", _("Confirmed")
        ENDED = "ended", _("Refused or ended")

    MOVES = {State.CONFIRMED: {State.ENDED}}

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="claims")
    player = models.ForeignKey(Player, models.PROTECT, related_name="claims")
    state = models.CharField(max_length=10, choices=State, default=State.CONFIRMED)
    proof = models.TextField()
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["player", "user"], condition=models.Q(state="confirmed"), name="claim_once")
        ]

    def __str__(self) -> str:
        return f"{self.user.username} · {self.player}"
