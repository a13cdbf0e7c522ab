from argparse import ArgumentParser

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.management import base
from ratings.national.models import Revision
from ratings.national.queries import pending, published


class ExportCommand(base.Command):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="LIST", help="such as 2024-07")
        parser.add_argument("--revision", type=int, help="counted from 1; by default the latest")

    def find(self, name: str, number: int | None) -> Revision:
        period = base.period(name)
        if number is not None:
            revision = Revision.objects.filter(list_name=name, number=number).first()
            if revision is None:
                raise RefusalError(
                    _("The list %(list)s has no revision %(number)s.") % {"list": name, "number": number}
                )
            return revision
        revision = published(period) or pending(period)
        if revision is None:
            raise RefusalError(_("The list %s has not been worked out.") % name)
        if not revision.is_current:
            self.say(_("The list %s is not public yet.") % name)
        return revision
