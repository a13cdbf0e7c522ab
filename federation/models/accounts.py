from functools import cached_property

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class RoleKind(models.TextChoices):
    ARBITER = "arbiter", _("Arbiter")
    UNIT_OFFICER = "unit-officer", _("Unit officer")
    COACH = "coach", _("Coach")
    ORGANISER = "organiser", _("Club organiser")
    RATING_OFFICER = "rating-officer", _("Rating officer")
    TITLE_OFFICER = "title-officer", _("Title officer")
    ADMINISTRATOR = "administrator", _("Administrator")


class User(AbstractBaseUser):
    username = models.CharField(_("Username"), max_length=60, unique=True, validators=[UnicodeUsernameValidator()])
    name = models.CharField(_("Name"), max_length=100)
    email = models.EmailField(_("E-mail"), blank=True)
    # Nobody verifies it, so several accounts may give the same one.
    phone = models.CharField(_("Mobile number"), max_length=30, blank=True, default="", db_default="", db_index=True)
    language = models.CharField(_("Language of mail"), max_length=10, default="zh-hans")
    is_active = models.BooleanField(default=True)
    # The one account behind commands and scheduled jobs. It can't log in.
    is_operator = models.BooleanField(default=False)
    # Raising it ends every login of this account.
    login_generation = models.PositiveIntegerField(default=0)

    objects = BaseUserManager["User"]()

    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["username"]

    def __str__(self) -> str:
        return gettext("System operator") if self.is_operator else self.name

    def get_session_auth_hash(self) -> str:
        return salted_hmac("login", f"{self.login_generation}:{self.password}", algorithm="sha256").hexdigest()

    @cached_property
    def grants(self) -> set[tuple[str, int | None]]:
        return set(self.roles.values_list("kind", "unit_id"))

    @property
    def unit_ids(self) -> set[int]:
        """The units whose officer this is."""
        return {unit for _kind, unit in self.grants if unit is not None}


class Role(models.Model):
    """Granted for the federation or, to a unit officer or a coach, for one unit or one club."""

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
    """A one-time link that creates an account. Without a role, the account can only be named in an event."""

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
    """Lets a program act for its owner."""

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
    """One try at something that is throttled. The key is a keyed hash, so it names nobody."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField()

    class Meta:
        db_table = "federation_attempt"
