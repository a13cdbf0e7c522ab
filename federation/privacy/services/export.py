import io
from pathlib import PurePath
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core import uploads
from federation.core.models import User
from federation.core.tables.writer import write_xlsx
from federation.privacy.person import Person
from federation.privacy.registry import registered
from federation.privacy.sheets import DataSheet
from federation.site.permissions import Can, can


def holdings_of(person: Person) -> list[DataSheet]:
    return [holding for app in registered for holding in app.holdings(person) if holding.rows]


def require_access(actor: User, person: Person) -> None:
    """A guardian's copy then leaves out the accounts of the child's other guardians."""
    if can(actor, Can.EDIT_REGISTER):
        return
    if actor not in person.accounts:
        raise PermissionDenied
    person.accounts = [actor]


def copy_for(actor: User, person: Person) -> tuple[bytes, str]:
    """It returns a workbook and its name; or, if the person has sent in files, an archive with both."""
    require_access(actor, person)
    holdings, name = holdings_of(person), person.record.public_id
    book = write_xlsx({each.title: [each.header, *each.rows] for each in holdings})
    audit.record(actor, gettext_noop("Downloaded a person's data"), person.record)
    if not (files := [file for each in holdings for file in each.files]):
        return book, f"{name}.xlsx"
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.xlsx", book)
        for number, (filename, file) in enumerate(files, 1):
            archive.writestr(f"{number}-{PurePath(filename).name}", uploads.content(file))
    return packed.getvalue(), f"{name}.zip"
