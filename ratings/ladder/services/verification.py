"""This module plays every ladder game again, and compares its figures and the members' ratings."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from federation.rulebook.models import RulebookVersion
from ratings.ladder import rules as ladder_rules
from ratings.ladder.models import Game, Member
from ratings.ladder.rules import Rung
from ratings.ladder.services.rating import FIGURES, replay
from ratings.national.signals import Fault, verifiers


@verifiers.register()
def faults() -> Iterator[Fault]:
    if replay.is_running():
        return
    members = list(Member.objects.values_list("pk", "player__public_id", "start", "rating", "games"))
    rungs = {key: Rung(start, 0) for key, _id, start, *_now in members}
    rules = {version.pk: version.rules for version in RulebookVersion.objects.all()}
    rated = Game.objects.filter(state=Game.State.RATED).order_by("order", "pk")
    columns = ("pk", "red", "black", "score", "rulebook", *FIGURES)
    wrong = None
    for key, red, black, score, rulebook, *stored in rated.values_list(*columns).iterator(10_000):
        if not (red in rungs and black in rungs):
            continue  # someone who joined a moment ago
        before = rungs[red], rungs[black]
        rungs[red], rungs[black] = ladder_rules.rate_game(*before, score, rules[rulebook])
        if wrong is None and stored != [before[0].rating, *rungs[red], before[1].rating, *rungs[black]]:
            wrong = key
    if wrong:  # what follows from it would only repeat it
        yield Fault(f"{_('Ladder')} #{wrong}", _("rating it again gives other figures"))
        return
    for key, public_id, _start, rating, games in members:
        if rungs[key] != (rating, games):
            yield Fault(f"{_('Ladder')} {public_id}", _("a rating is not what the games give"))
