import io

import segno
from django.http import Http404, HttpRequest, HttpResponse

from federation.site.public_url.queries import public_url, reachable_url


def svg(url: str, border: int = 4) -> str:
    picture = io.BytesIO()
    segno.make_qr(url, error="m").save(picture, kind="svg", border=border, omitsize=True, light="#fff")
    return picture.getvalue().decode()


def for_document(path: str) -> dict[str, str]:
    """A certificate outlasts any network, so without a public URL it gets no link and no code."""
    if base := public_url():
        return {"url": base + path, "qr": svg(base + path, border=0)}
    return {"url": "", "qr": ""}


def for_screen(request: HttpRequest, path: str) -> HttpResponse:
    if not (base := reachable_url(request)):
        raise Http404
    return HttpResponse(svg(base + path), content_type="image/svg+xml")
