"""The account is defined here, below every feature, because each change names the person who made it."""

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils.crypto import salted_hmac
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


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
        """It returns the units whose officer this is."""
        return {unit for _kind, unit in self.grants if unit is not None}
