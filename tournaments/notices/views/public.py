from collections.abc import Iterator

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from federation.audit.caching import cached
from federation.core import uploads
from federation.site.public_url.queries import reachable_url
from federation.web.feeds import News, news
from federation.web.panels import Panel, home_panels
from federation.web.views import download, page_of
from tournaments.competitions.models import Competition
from tournaments.competitions.signals import competition_panels
from tournaments.notices import posters, queries, services
from tournaments.notices.models import PublishedNotice

ON_THE_HOME_PAGE = 3


def notice_list(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/notices/list.html", {"page": page_of(request, queries.public_notices())})


def notice(request: HttpRequest, pk: int, part: str = "", file_pk: int = 0) -> HttpResponse:
    """Its page, its attachments and its poster have the same readers."""
    found, user = get_object_or_404(PublishedNotice.objects.select_related("competition"), pk=pk), request.user
    writes = services.may_write(user, found)
    if not (writes or queries.public_notices().filter(pk=pk).exists()):
        if found.is_withdrawn or found.is_public:
            raise Http404
        if not user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if not queries.is_addressed_to(found, user):
            raise PermissionDenied
    if file_pk:
        attachment = get_object_or_404(found.files, pk=file_pk)
        response = download(uploads.content(attachment.file), attachment.filename)
        response["Content-Type"] = "application/octet-stream"
        return response
    if part:
        return _shared(request, posters.of_notice(found), part)
    return render(request, "tournaments/notices/notice.html", {"notice": found, "writes": writes})


def share_competition(request: HttpRequest, pk: int, part: str) -> HttpResponse:
    held = Competition.objects.filter(sections__event__was_granted=True).distinct()
    return _shared(request, posters.of_competition(get_object_or_404(held, pk=pk)), part)


def _shared(request: HttpRequest, poster: posters.Poster, part: str) -> HttpResponse:
    base = reachable_url(request)
    if part == "page":
        context = {
            "poster": poster,
            "text": poster.text(base or request.build_absolute_uri("/")[:-1]),
            "has_code": bool(base),
        }
        return render(request, "tournaments/notices/share.html", context)
    if not base:
        raise Http404
    picture = cached(("poster", base, poster.path), lambda: poster.png(base), version=poster)
    return HttpResponse(picture, content_type="image/png")


@home_panels.register(order=5)
def home_panel(request: HttpRequest) -> Panel | None:
    latest = list(queries.public_notices().filter(competition=None)[:ON_THE_HOME_PAGE])
    return Panel("tournaments/notices/home_panel.html", {"notices": latest}) if latest else None


@competition_panels.register(order=60)
def supplements(request: HttpRequest, competition: Competition) -> Panel | None:
    found = list(queries.public_notices().filter(competition=competition))
    return Panel("tournaments/notices/supplements.html", {"notices": found}) if found else None


@news.register()
def notice_news(most: int) -> Iterator[News]:
    for each in queries.public_notices()[:most]:
        title = f"{each.competition or ''} {each.title}"
        yield News(f"notice-{each.pk}", title, each.get_absolute_url(), each.changed_at or each.published_at)
