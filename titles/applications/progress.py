from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from federation.discipline.queries import penalised_since
from federation.register.models import Player, Title
from federation.register.queries.titles import held_today
from federation.rulebook.rules import Rulebook
from titles.applications.models import Application
from titles.norms.models import Norm
from titles.norms.queries import all_norms, covered_among, covered_titles, events_without_norm, norm_titles, rules_on
from titles.rules import applications
from titles.rules.norms import Grade


class NormStep(NamedTuple):
    norm: Norm
    valid_until: date
    counts: bool


@dataclass(frozen=True)
class TitleProgress:
    player: Player
    title: Title
    norms: Sequence[Norm]
    application: Application | None  # an open one
    day: date
    rules: Rulebook
    is_penalised: bool = False  # banned today, or has had a title withdrawn

    @property
    def steps(self) -> list[NormStep]:
        return [
            NormStep(
                norm,
                applications.valid_until(norm.event.last_day, self.rules),
                applications.counts(norm.evidence, self.day, self.rules),
            )
            for norm in self.norms
        ]

    @property
    def valid(self) -> list[Norm]:
        return [step.norm for step in self.steps if step.counts]

    @cached_property
    def other_events(self) -> list[applications.Evidence]:
        without_norm = events_without_norm(self.player, self.title, self.rules)
        return applications.other_events(without_norm, self.day, self.rules)

    @property
    def games(self) -> int:
        return sum(norm.evidence.games for norm in self.valid) + sum(each.games for each in self.other_events)

    @property
    def is_complete(self) -> bool:
        norms = [norm.evidence for norm in self.valid]
        conditions = applications.checklist(norms, self.day, False, self.rules, self.other_events)
        return all(condition.met for condition in conditions)

    @property
    def invites(self) -> bool:
        """Someone who is penalised can apply, but is not asked to."""
        return not self.is_penalised and self.is_complete


def progress_towards_titles(norms: QuerySet[Norm]) -> list[TitleProgress]:
    """It returns one for each player and title that has one of these norms and is not yet held."""
    today = timezone.localdate()
    rules, covered = rules_on(today), covered_titles(today, norms.values_list("player", flat=True))
    in_hand = Application.objects.filter(state__in=Application.OPEN, event=None, player__in=norms.values("player"))
    applied = {(each.player_id, each.title_id): each for each in in_hand}
    grouped = defaultdict(list)
    for norm in norms:
        if norm.title.code not in covered[norm.player_id]:
            grouped[norm.player, norm.title].append(norm)
    penalised = penalised_since(date.min, today, norms.values_list("player", flat=True)) if grouped else set()
    return [
        TitleProgress(player, title, own, applied.get((player.pk, title.pk)), today, rules, player.pk in penalised)
        for (player, title), own in grouped.items()
    ]


def progress_of_player(player: Player) -> list[TitleProgress]:
    """It returns every road begun, or else the empty one to the next title."""
    if begun := progress_towards_titles(all_norms().filter(player=player)):
        return begun
    today = timezone.localdate()
    held = [Grade(award.title.level, award.title.for_women) for award in held_today(player)]
    titles = [title for title in norm_titles().values() if title.for_women == player.is_woman]
    covered = covered_among(titles, held)
    ahead = [title for title in titles if title.code not in covered]
    return [TitleProgress(player, title, (), None, today, rules_on(today)) for title in ahead[-1:]]


def validity_today(norm: Norm) -> NormStep:
    today = timezone.localdate()
    return TitleProgress(norm.player, norm.title, [norm], None, today, rules_on(today)).steps[0]
