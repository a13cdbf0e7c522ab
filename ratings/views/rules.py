from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from federation.models import Arbiter, RulebookVersion
from federation.periods import Period
from federation.queries import all_rulebooks, rulebook_for, titles_by_code
from federation.rulebook.text import versions_in_words
from federation.views.base import number_in
from ratings import queries
from ratings.engine.arithmetic import expectancy_table
from ratings.extensions import rules_panels
from ratings.forms import CalculatorForm


def rules_page(request: HttpRequest) -> HttpResponse:
    """With `list`, the rulebook that governs that list; with `version`, that version."""
    try:
        period = Period.named(request.GET["list"]) if "list" in request.GET else Period.holding(timezone.localdate())
    except ValueError:
        raise Http404 from None
    revision = queries.published(period)
    version = revision.rulebook if revision else rulebook_for(period)
    if is_chosen := "version" in request.GET:
        version = get_object_or_404(RulebookVersion, number=number_in(request, "version", 0))
    rules, titles = version.rules, titles_by_code()
    form = CalculatorForm(request.GET if "rating" in request.GET else None, rules=rules)
    context = {
        "period": period,
        "version": version,
        "is_chosen": is_chosen,
        "versions": versions_in_words(all_rulebooks()),
        "rules": rules,
        "arbiter_grade": Arbiter.Grade(rules.arbiter_grade).label,
        "entrant_titles": {level: titles[code] for level, code in rules.entrant_titles.items()},
        "deductions": sorted(rules.deductions.items()),
        "lifts": [(titles[code], rating) for code, rating in sorted(rules.lifts.items(), key=lambda lift: -lift[1])],
        "table": [(*row, 50 + index, 50 - index) for index, row in enumerate(expectancy_table(rules))],
        "form": form,
        "result": form.result() if form.is_valid() else None,
        "panels": rules_panels.collect(rules),
    }
    return render(request, "ratings/rules.html", context)
