import re
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.core.findings import UnreadableError
from federation.core.periods import Period
from federation.core.tables.numbers import read_decimal
from federation.core.wording import in_words
from federation.register.models import Arbiter
from federation.register.queries.titles import titles_by_code
from federation.rulebook.models import RulebookVersion
from federation.rulebook.queries import all_rulebooks, rulebook_for
from federation.rulebook.rules import Rulebook
from federation.rulebook.text import versions_in_words
from federation.site.switches import is_on
from federation.web.views import number_in
from ratings.national import queries
from ratings.national.engine.arithmetic import expectancy_table
from ratings.national.engine.event import change_line
from ratings.national.engine.records import Performance
from ratings.national.engine.versions import engine_of
from ratings.national.signals import rules_panels

MAX_GAMES = 120


class RatingCalculatorForm(forms.Form):
    rating = forms.IntegerField(label=_("Your rating"), min_value=100, max_value=3999)
    k = forms.TypedChoiceField(label="K", coerce=int)
    opponents = forms.CharField(
        label=_("Your opponents' values"), max_length=1000, help_text=_("One for each game, apart by spaces or commas.")
    )
    score = forms.CharField(label=_("Your score"), max_length=10, help_text=_("A win is 1 and a draw 0.5."))
    round_robin = forms.BooleanField(label=_("A complete single round robin"), required=False)

    def __init__(self, *args: Any, rules: Rulebook, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        self.fields["k"].choices = [(k, k) for k in dict.fromkeys([rules.k_established, rules.k_new, rules.k_top])]  # type: ignore[attr-defined]

    def clean_opponents(self) -> list[int]:
        words = re.split(r"[\s,，、;；]+", self.cleaned_data["opponents"].strip(" ,，"))
        if len(words) > MAX_GAMES or not all(re.fullmatch(r"[1-3]?\d{3}", word) for word in words):
            raise forms.ValidationError(_("Give ratings such as 2410 2385 2500."))
        return list(map(int, words))

    def clean_score(self) -> int:
        try:
            half_points = read_decimal(self.cleaned_data["score"]) * 2
        except UnreadableError as fault:
            raise forms.ValidationError(in_words(fault.finding)) from fault
        games = len(self.cleaned_data.get("opponents") or range(MAX_GAMES))
        if half_points % 1 or not 0 <= half_points <= 2 * games:
            raise forms.ValidationError(_("The score is in half points, and at most the number of games."))
        return int(half_points)

    def result(self) -> dict[str, Any]:
        data = self.cleaned_data
        games, values = len(data["opponents"]), sum(data["opponents"])
        performance = Performance(0, data["rating"], games=games, score=data["score"], values=values)
        performance.field = games + 1 if data["round_robin"] else None
        line = change_line(performance, data["k"], self.rules)
        difference = data["rating"] - (line.average or 0)
        engine = engine_of(self.rules)
        p, new_rating = engine.expectancy(difference, self.rules), engine.new_rating(data["rating"], line.change)
        return {"line": line, "difference": difference, "p": p, "rating": new_rating}


def rules_page(request: HttpRequest) -> HttpResponse:
    """With `list`, it shows the rulebook that governs that list; with `version`, that version."""
    try:
        period = Period.named(request.GET["list"]) if "list" in request.GET else Period.holding(timezone.localdate())
    except ValueError:
        raise Http404 from None
    revision = queries.published(period)
    version = revision.rulebook if revision else rulebook_for(period)
    if is_chosen := "version" in request.GET:
        version = get_object_or_404(RulebookVersion, number=number_in(request, "version", 0))
    rules, titles = version.rules, titles_by_code()
    form = RatingCalculatorForm(request.GET if "rating" in request.GET else None, rules=rules)
    context = {
        "period": period,
        "version": version,
        "is_chosen": is_chosen,
        "shows_national": is_on("national") or "list" in request.GET,  # An old calculation links here.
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
    return render(request, "ratings/national/rules.html", context)
