"""Takes a list through the pages of an import, as a browser would."""

from federation.imports import reading, running
from federation.imports.running import import_file
from ratings.imported_lists.importers import OldListImporter
from tests.forms import form_on
from tests.world import register_importer


def columns_of(client, start, **typed):
    """It returns the URL of the columns step."""
    response = form_on(client, start).post(**typed)
    assert response.status_code == 302, response.context["form"].errors
    return response.url


def preview_of(client, start, columns=None, **typed):
    """It returns the preview, or the columns step if that has a fault."""
    url = columns_of(client, start, **typed)
    response = form_on(client, url).post(**columns or {})
    return client.get(response.url) if response.status_code == 302 else response


def confirm(client, preview):
    response = form_on(client, preview.request["PATH_INFO"]).post()
    return client.get(response.url)


def import_through(client, start, columns=None, **typed):
    """It returns the page that follows the confirmation."""
    return confirm(client, preview_of(client, start, columns, **typed))


def old_list_of(actor, data, day, sex=""):
    """It returns the list, not yet published."""
    importer = OldListImporter(actor, day=day, sex=sex)
    import_file(importer, data if isinstance(data, bytes) else data.encode())
    return importer.old_list


def register_preview(text, kind="players", opening_list=""):
    """It returns the outcome that the preview of a register file would show."""
    importer = register_importer(kind, opening_list)
    return running.preview(importer, reading.read(importer, text if isinstance(text, bytes) else text.encode()))
