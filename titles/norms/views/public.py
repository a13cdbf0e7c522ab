from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from federation.core.periods import Period
from federation.web.views import bind, form_page, table_download
from titles.applications.models import Route
from titles.applications.progress import validity_today
from titles.norms import queries
from titles.norms.display import USUAL_GAMES, score_table
from titles.norms.entry_list import lines_as_read, read_field
from titles.norms.forms import NormCalculatorForm
from titles.norms.models import Attempt, Norm, RateTable
from titles.norms.rate_file import categories_shown, rate_rows
from titles.rules.norms import Showing, explain, measure
from titles.rules.standards import lowest_rating, percent, rate_of, standard_of


def standards(request: HttpRequest) -> HttpResponse:
    table, rules = RateTable.in_force(), queries.rules_on(timezone.localdate())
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
    return render(request, "titles/norms/standards.html", context)


def rates_file(request: HttpRequest, extension: str) -> HttpResponse:
    return table_download(
        rate_rows(RateTable.in_force().rates, request.GET.get("lang", "")), "category-rates", extension
    )


def calculator(request: HttpRequest) -> HttpResponse:
    def submit(form: NormCalculatorForm) -> HttpResponse:
        data, today = form.cleaned_data, timezone.localdate()
        rules, members, code = queries.rules_on(today), read_field(data["field"], today), data["title"].code
        standard = standard_of(members, code, RateTable.in_force().rates, rules)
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
        return render(request, "titles/norms/calculator.html", context)

    return form_page(request, bind(NormCalculatorForm, request), submit, "titles/norms/calculator.html")


def attempt(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Attempt.objects.select_related("player", "title", "calculation__event"), pk=pk)
    event = found.calculation.event
    norm = Norm.objects.filter(attempt=found, lost_on=None).first()
    context = {
        "attempt": found,
        "event": event,
        "period": Period.holding(event.last_day),
        "conditions": list(explain(found.measure)),
        "step": norm and validity_today(norm),
    }
    return render(request, "titles/norms/attempt.html", context)
