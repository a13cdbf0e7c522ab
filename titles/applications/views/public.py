from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from federation.register.models import Award
from federation.register.queries.players import search_players
from federation.register.queries.titles import is_grade, titles_by_code
from federation.site.switches import is_on
from federation.web.views import page_of
from titles.applications import queries
from titles.applications.models import Application
from titles.grades.models import Promotion
from titles.norms import queries as norm_queries
from tournaments.events.models import Event


def holders(request: HttpRequest) -> HttpResponse:
    query, code = request.GET.get("q", "").strip()[:100], request.GET.get("title", "")
    titles = titles_by_code()
    offered = [title for title in titles.values() if is_on("grades") or not is_grade(title)]
    awards = norm_queries.holders(titles.get(code)).filter(player__is_hidden=False)
    if query:
        awards = awards.filter(player__in=search_players(query).values("pk"))
    page = page_of(request, awards.select_related("player__unit", "title"))
    return render(
        request,
        "titles/applications/holders.html",
        {"page": page, "query": query, "code": code, "titles": offered},
    )


def notices(request: HttpRequest) -> HttpResponse:
    decided = Award.objects.filter(basis__in=[Award.Basis.NORMS, Award.Basis.PLACING], player__merged_into=None)
    awards = decided.filter(player__is_hidden=False).select_related("player__unit", "title")
    context = {
        "on_notice": queries.with_evidence(Application.objects.filter(state=Application.State.ON_NOTICE)),
        "grade_events": Event.objects.filter(promotions__state=Promotion.State.ON_NOTICE).annotate(
            notice_until=Max("promotions__notice_until")
        ),
        "announcements": norm_queries.coming_announcements(),
        "page": page_of(request, awards.order_by("-awarded_on", "-pk")),
    }
    return render(request, "titles/applications/notices.html", context)
