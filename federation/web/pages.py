"""These views serve the guides and switch the language."""

from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from federation.core.traditional import to_traditional
from federation.imports.importer import MAX_ARCHIVE_BYTES


def _guides() -> Path:
    """The guides are the project's own docs, which a wheel carries inside the package."""
    return next(
        path for path in (settings.PACKAGE / "guides", settings.PACKAGE.parent / "docs/guides") if path.is_dir()
    )


def guide_image(request: HttpRequest, name: str, image: str) -> HttpResponse:
    if not (path := _guides() / "images" / f"{image}.png").is_file():
        raise Http404
    return HttpResponse(path.read_bytes(), content_type="image/png")


def guide(request: HttpRequest, name: str) -> HttpResponse:
    page = _guides() / f"{name}.{'zh' if request.LANGUAGE_CODE.startswith('zh') else 'en'}.md"
    if not page.is_file():
        raise Http404
    text = page.read_text("utf-8")
    text = to_traditional(text) if request.LANGUAGE_CODE == "zh-hant" else text
    html = mark_safe(MarkdownIt("commonmark", {"html": False}).enable("table").render(text))
    return render(request, "federation/web/guide.html", {"title": text.splitlines()[0].lstrip("# "), "html": html})


def switch_language(request: HttpRequest, code: str) -> HttpResponse:
    if code not in dict(settings.LANGUAGES):
        raise Http404
    target = request.GET.get("next", "")
    is_ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    response = redirect(target if is_ours else "home")
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    return response


def too_large(request: HttpRequest) -> HttpResponse:
    """The web server sends a browser here when it refuses an upload unread."""
    text = _(
        "What you sent is over the limit of %s MB, so none of it was saved. "
        "Use the browser's Back, and choose a smaller file."
    )
    context = {"title": _("The file is too large"), "text": text % (MAX_ARCHIVE_BYTES // 2**20)}
    return render(request, "message.html", context)
