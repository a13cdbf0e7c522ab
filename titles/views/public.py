"""The public's pages: title holders, notices, the standards and the calculator."""

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from federation.models import Award, Title
from federation.periods import Period
from federation.queries import search_players
from federation.tables.chinese import in_chinese
from federation.views.base import bind, form_page, page_of, table_download
from titles import queries
from titles.display import USUAL_GAMES, score_table
from titles.entries import lines_as_read, read_field
from titles.forms.events import CalculatorForm
from titles.models import Application, Attempt, Norm, Promotion, RateTable, Route
from titles.progress import validity_today
from titles.rate_file import categories_shown, rate_rows
from titles.rules.norms import Showing, explain, measure
from titles.rules.standards import lowest_rating, percent, rate_of, standard_of
from tournaments.models import Event


def holders(request: HttpRequest) -> HttpResponse:
    query, code = request.GET.get("q", "").strip()[:100], request.GET.get("title", "")
    titles = {title.code: title for title in Title.objects.all()}
    awards = queries.holders(titles.get(code)).filter(player__is_hidden=False)
    if query:
        awards = awards.filter(player__in=search_players(query).values("pk"))
    page = page_of(request, awards.select_related("player__unit", "title"))
    return render(
        request, "titles/holders.html", {"page": page, "query": query, "code": code, "titles": titles.values()}
    )


def notices(request: HttpRequest) -> HttpResponse:
    decided = Award.objects.filter(basis__in=[Award.Basis.NORMS, Award.Basis.PLACING], player__merged_into=None)
    awards = decided.filter(player__is_hidden=False).select_related("player__unit", "title")
    context = {
        "on_notice": queries.with_evidence(Application.objects.filter(state=Application.State.ON_NOTICE)),
        "grade_events": Event.objects.filter(promotions__state=Promotion.State.ON_NOTICE).annotate(
            notice_until=Max("promotions__notice_until")
        ),
        "announcements": queries.coming_announcements(),
        "page": page_of(request, awards.order_by("-awarded_on", "-pk")),
    }
    return render(request, "titles/notices.html", context)


def standards(request: HttpRequest) -> HttpResponse:
    table, rules = RateTable.objects.latest(), queries.rules_on(timezone.localdate())
    titles = queries.norm_titles()

    def cell(category: int, title: str) -> tuple[int, str]:
        return lowest_rating(category, title, rules), percent(rate_of(category, title, table.rates, rules))

    context = {
        "table": table,
        "rules": rules,
        "titles": titles.values(),
        "rows": [(n, [cell(n, title) for title in titles]) for n in categories_shown(table.rates, rules)],
        "routes": Route.objects.select_related("title"),
    }
    return render(request, "titles/standards.html", context)


def rates_file(request: HttpRequest, extension: str) -> HttpResponse:
    rows = rate_rows(RateTable.objects.latest().rates, queries.rules_on(timezone.localdate()))
    names = {code: title.name_zh for code, title in queries.norm_titles().items()}
    return table_download(in_chinese(rows, request.GET.get("lang", ""), names), "category-rates", extension)


def calculator(request: HttpRequest) -> HttpResponse:
    def submit(form: CalculatorForm) -> HttpResponse:
        data, today = form.cleaned_data, timezone.localdate()
        rules, members, code = queries.rules_on(today), read_field(data["field"], today), data["title"].code
        standard = standard_of(members, code, RateTable.objects.latest().rates, rules)
        found = measure(Showing(0, code, data["games"], int((data["score"] or 0) * 2)), standard, rules)
        context = {
            "form": form,
            "players": len(members),
            "lines": lines_as_read(data["field"], today, with_ratings=True),
            "measure": found,
            "has_score": data["score"] is not None,
            "conditions": [c for c in explain(found) if c.finding.code != "norm_title"],
            "scores": score_table([standard], max(data["games"], USUAL_GAMES), rules),
        }
        return render(request, "titles/calculator.html", context)

    return form_page(request, bind(CalculatorForm, request), submit, "titles/calculator.html")


def attempt(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Attempt.objects.select_related("player", "title", "reckoning__event"), pk=pk)
    event = found.reckoning.event
    norm = Norm.objects.filter(attempt=found, lost_on=None).first()
    context = {
        "attempt": found,
        "event": event,
        "period": Period.holding(event.last_day),
        "conditions": list(explain(found.measure)),
        "step": norm and validity_today(norm),
    }
    return render(request, "titles/attempt.html", context)
