import re

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

POLICE_CODE = r"(?<!\d)\d{14}(?!\d)"


class Federation(models.Model):
    """This is the one row that describes this installation."""

    class Kind(models.TextChoices):
        NATIONAL = "national", _("A national federation")
        PROVINCIAL = "provincial", _("A provincial federation")
        CLUB = "club", _("A club or a school")

    name = models.CharField(_("Name of the federation"), max_length=100)
    kind = models.CharField(_("Kind"), max_length=10, choices=Kind, default=Kind.NATIONAL, db_default="national")
    province = models.CharField(_("Province"), max_length=10, blank=True, default="", db_default="")
    is_demo = models.BooleanField(default=False)
    logo = models.FileField(upload_to="logo", max_length=200, blank=True, default="", db_default="")
    contact = models.TextField(_("Address and contact details"), max_length=500, blank=True, default="", db_default="")
    icp_number = models.CharField(_("ICP filing number"), max_length=60, blank=True, default="", db_default="")
    police_number = models.CharField(_("Police filing number"), max_length=60, blank=True, default="", db_default="")
    notice = models.TextField(_("Notice on the site"), max_length=500, blank=True, default="", db_default="")
    notice_until = models.DateField(_("Last day of the notice"), null=True, blank=True)
    public_url = models.CharField(_("Public URL"), max_length=200, blank=True, default="", db_default="")
    systems_off = models.JSONField(default=list, blank=True)  # see `switches.py`

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_federation")]

    def __str__(self) -> str:
        return self.name

    @property
    def police_code(self) -> str:
        return "".join(re.findall(POLICE_CODE, self.police_number)[:1])

    @property
    def notice_today(self) -> str:
        return "" if self.notice_until and self.notice_until < timezone.localdate() else self.notice
