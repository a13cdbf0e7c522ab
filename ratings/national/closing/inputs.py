"""A revision is worked out from these inputs, and is stale once they change."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.fields.json import KeyTransform
from django.utils.functional import cached_property

from federation.core.periods import Period
from federation.discipline.queries import kept_records_of, left_off
from federation.register.models import Award, OpeningAmendment
from federation.register.queries.titles import awards_lowest_first
from federation.rulebook.models import RulebookVersion
from federation.rulebook.queries import governing
from ratings.national import queries
from ratings.national.closing.digests import digest
from ratings.national.engine.listing import Identity
from ratings.national.engine.records import EventResult, RatingState
from ratings.national.models import ListEntry, Result, Revision


@dataclass(frozen=True)
class Unsaved:
    """It says what a trial wrote and then rolled back. It stands in for the database's rows with the same keys."""

    results: Mapping[int, EventResult] = field(default_factory=dict)
    people: Mapping[int, Identity] = field(default_factory=dict)


@dataclass(frozen=True)
class Inputs:
    opening: Revision
    rulebook: RulebookVersion
    # Each player's sex is an input too. It is pinned in the revision's own rows.
    pinned: dict[str, Any]
    unsaved: Unsaved = field(default_factory=Unsaved)

    @property
    def digest(self) -> str:
        return digest(self.pinned)


def left_off_in(pinned: Mapping[str, Any]) -> set[int]:
    return {*pinned.get("left_off", ()), *pinned.get("left_off_by_merge", ())}


def placing_awards(first: Period, last: Period | None = None) -> QuerySet[Award]:
    """It returns those that lift on these lists."""
    days = {"awarded_on__gte": first.previous.takes_effect, "awarded_on__lt": (last or first).takes_effect}
    return Award.objects.filter(basis=Award.Basis.PLACING, revoked_on=None, player__merged_into=None, **days)


class Sources:
    """This is today's inputs to a run of periods, read at once."""

    def __init__(self, first: Period, last: Period) -> None:
        self.rulebooks = list(RulebookVersion.objects.all())
        self.results: dict[Period, list[list[Any]]] = defaultdict(list)
        self.awards: dict[Period, list[list[Any]]] = defaultdict(list)
        results = Result.objects.filter(is_current=True, last_day__range=(first.first_day, last.last_day))
        # Sorted here, because a database orders text by its locale.
        for last_day, _first_day, _code, *pin in sorted(
            results.values_list("last_day", "first_day", "code", "pk", "digest")
        ):
            self.results[Period.holding(last_day)].append(pin)
        for player, title, day in sorted(
            placing_awards(first, last).values_list("player", "title__code", "awarded_on")
        ):
            assert day is not None  # a constraint dates every title by placing
            self.awards[Period.first_after(day)].append([player, title])
        self.amendments = list(
            OpeningAmendment.objects.order_by("pk").values_list("pk", "player", *RatingState._fields)
        )

    @property
    def opening_pins(self) -> dict[str, Any]:
        """It returns the inputs of the imported list."""
        return {"amendments": self.amendments[-1][0]} if self.amendments else {}

    @cached_property
    def _left_off_when_published(self) -> dict[str, list[int] | None]:
        # For "inputs__left_off", Django keeps an exception in a reference cycle, and with it the callers' whole list.
        return dict(queries.current_revisions().values_list("list_name", KeyTransform("left_off", "inputs")))

    def _left_off_pins(self, period: Period) -> dict[str, list[int]]:
        """A published list keeps whom it left off, whatever was decided since. Nobody gives no key, as in old lists."""
        if period.name in self._left_off_when_published:
            players = self._left_off_when_published[period.name] or []
        else:
            players = sorted(left_off(period.takes_effect))
        pins = {"left_off": players, "left_off_by_merge": sorted(kept_records_of(players))}
        return {name: keys for name, keys in pins.items() if keys}

    def amended(self, imported: Revision) -> dict[int, RatingState]:
        """It returns the rows that later amendments replace."""
        applied = imported.inputs.get("amendments", 0)
        return {player: RatingState(*standing) for key, player, *standing in self.amendments if key > applied}

    def agree_with(self, revision: Revision, opening: Revision | None) -> bool:
        pinned = self.inputs(revision.period, opening).pinned if opening else self.opening_pins
        return digest(pinned) in (revision.input_digest, *revision.equivalent_inputs)

    def inputs(self, period: Period, opening: Revision) -> Inputs:
        rulebook = governing(self.rulebooks, period)
        pinned = {
            "engine": rulebook.rules.engine_version,
            "opening": opening.content_digest,
            "rulebook": digest(rulebook.data),
            "results": self.results[period],
            "awards": self.awards[period],
            **self._left_off_pins(period),
        }
        return Inputs(opening, rulebook, pinned)


def gather(period: Period, opening: Revision) -> Inputs:
    return Sources(period, period).inputs(period, opening)


def stale_among(revisions: Sequence[Revision], once_corrected: bool = False) -> list[Revision]:
    """It returns those whose inputs today are not the ones that they were worked out from.

    A list that is not yet public also follows the register's names, units and titles.
    With `once_corrected`, each is judged as if the waiting revisions of the lists before it were published.
    """
    if not revisions:
        return []
    sources = Sources(min(r.period for r in revisions), max(r.period for r in revisions))
    published = {revision.period: revision for revision in queries.current_revisions()}
    corrected = published | {revision.period: revision for revision in queries.pending_corrections().defer("inputs")}
    resexed = ListEntry.objects.filter(revision__in=revisions, player__sex_corrected=True).exclude(sex=F("player__sex"))
    changed = set(resexed.values_list("revision", flat=True).distinct())

    def differs(revision: Revision) -> bool:
        is_correction = revision.state in queries.PENDING and revision.period in published
        opening = (corrected if is_correction or once_corrected else published).get(revision.period.previous)
        if not sources.agree_with(revision, opening):
            return True
        return revision.period not in published and bool(changed_in_the_register(revision))

    return [revision for revision in revisions if revision.pk in changed or differs(revision)]


def is_stale(revision: Revision) -> bool:
    return bool(stale_among([revision]))


def awaiting_revision() -> list[Revision]:
    return stale_among(list(queries.current_revisions()))


def waiting_for(period: Period, released: Sequence[Revision] = ()) -> Revision | None:
    """Returns the first list before this one that would still await a revision once `released` are public."""
    revised = [revision.list_name for revision in released]
    earlier = queries.current_revisions().filter(list_name__lt=max([period.name, *revised]))
    is_correction = bool(revised) and queries.published(period) is not None
    return next(iter(stale_among(list(earlier.exclude(list_name__in=revised)), is_correction)), None)


def changed_in_the_register(draft: Revision) -> set[int]:
    """It returns the rated players whose name, unit or title on the draft is no longer the register's."""
    entries = ListEntry.objects.filter(revision=draft, rating__isnull=False)
    moved = entries.exclude(name=F("player__name"), unit=F("player__unit__name")).values_list("player", flat=True)
    # Two scans take a fraction of the time of a subquery for each row.
    held = dict(awards_lowest_first(draft.period.takes_effect).values_list("player", "title__code").iterator(10_000))
    shown = entries.values_list("player", "title").iterator(10_000)
    return {*moved, *(player for player, title in shown if held.get(player, "") != title)}
