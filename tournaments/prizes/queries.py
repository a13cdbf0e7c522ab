"""Who wins what. It is worked out from the real rows, so a hidden child or an alias changes no prize and no total."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from federation.core.names import name_key
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.queries import all_entries, sections_on
from tournaments.crosstable.games import tally
from tournaments.crosstable.standings import TeamStanding, UnitTotal, unit_totals
from tournaments.events.models import Report
from tournaments.prizes import rules, wording
from tournaments.prizes.models import Issuer, PrizeRule, SpecialAward
from tournaments.prizes.rules import Contestant
from tournaments.reports.models import Entrant
from tournaments.rounds.models import Starter
from tournaments.rounds.queries import Audience, Shown, worked_out
from tournaments.rounds.services.sections import play_of

Ranking, Grouping = PrizeRule.Ranking, PrizeRule.Grouping
DEFAULT_PLACES, DEFAULT_COUNTED = 8, 3


def rules_of(competition: Competition) -> list[PrizeRule]:
    """Until a rule of a kind is saved, the top eight win, and the clubs' totals are listed without prizes."""
    saved = list(PrizeRule.objects.filter(competition=competition).prefetch_related("sections"))
    individual, totals = ([rule for rule in saved if rule.is_total == is_total] for is_total in (False, True))
    return [
        *(individual or [PrizeRule(competition=competition, places=DEFAULT_PLACES)]),
        *(totals or [PrizeRule(competition=competition, is_total=True, others=DEFAULT_COUNTED)]),
    ]


def issuer_of(competition: Competition) -> str:
    typed = Issuer.objects.filter(competition=competition).values_list("name", flat=True).first()
    return typed or _("The organising committee of %s") % competition.name


@dataclass(frozen=True)
class Prize:
    heading: str  # the section, the total, or nothing for a special award
    words: str
    winner: Contestant
    is_special: bool = False


@dataclass(frozen=True)
class Total:
    rule: PrizeRule
    heading: str
    sections: list[Section]
    rows: list[UnitTotal]
    masked: set[str]  # those whose ranks would tell the club of someone who is hidden


def _people(section: Section, real: Shown) -> dict[int, tuple[str, str]]:
    """Each row's sex and club. An approved report's rows may have been put right since they were played."""
    entries = list(all_entries().filter(section=section))
    if real.is_official:
        clubs = {entry.person.pk: str(entry.club or "") for entry in entries}
        entrants = Entrant.of_every_pool.filter(report__event=section.event, report__state=Report.State.APPROVED)
        kept = ((each.no, each.player.kept) for each in entrants.select_related("player__merged_into"))
        return {no: (player.sex, real.clubs.get(no) or clubs.get(player.pk, "")) for no, player in kept}
    starters = Starter.objects.filter(play=section.pk).select_related("player")
    return {each.no: (each.player.sex if each.player else each.sex, each.club) for each in starters}


def _contestants(section: Section, real: Shown, hall: Shown) -> list[Contestant]:
    """Both lists are in the same order, though an approved report under aliases is numbered anew."""
    if real.teams:
        shown: Sequence[TeamStanding | None] = hall.teams or [None] * len(real.teams)
        return [
            Contestant(
                team.rank,
                team.name,
                " ".join(row.name for row in team.members),
                seen.name if seen else _("Team %s") % team.rank,
                " ".join(row.name for row in seen.members) if seen else "",
            )
            for team, seen in zip(real.teams, shown, strict=True)
            if team.rank
        ]
    people, found = _people(section, real), []
    for own, seen in zip(real.placings, hall.placings, strict=True):
        sex, club = people.get(own.row.no, ("", ""))
        of, took_part = club or own.row.unit, bool(own.points or any(tally(own.row))) and not own.row.is_annulled
        shown_of = of if name_key(seen.row.name) == name_key(own.row.name) else ""
        found.append(Contestant(own.rank, own.row.name, of, seen.row.name, shown_of, own.row.unit, sex, took_part))
    return [each for each in found if each.rank]


def _words(rule: PrizeRule, rank: int, ranks: Sequence[int]) -> str:
    if rule.places:
        return wording.place(rank, is_shared=ranks.count(rank) > 1) if rank <= rule.places else ""
    return str(wording.TIERS.get(rules.tier_of(rank, len(ranks), rule.shares) or 0, ""))


class Results:
    """A competition's sections, each read once."""

    def __init__(self, competition: Competition) -> None:
        self.competition, self.sections, self.rules = competition, list(sections_on(competition)), rules_of(competition)
        self._read: dict[tuple[int, Audience], Shown] = {}
        self._fields: dict[int, list[Contestant]] = {}

    def shown(self, section: Section, audience: Audience = Audience.HALL) -> Shown:
        if (section.pk, audience) not in self._read:
            self._read[section.pk, audience] = worked_out(play_of(section), audience)
        return self._read[section.pk, audience]

    def field(self, section: Section) -> list[Contestant]:
        if section.pk not in self._fields:
            self._fields[section.pk] = _contestants(
                section, self.shown(section, Audience.ARBITERS), self.shown(section)
            )
        return self._fields[section.pk]

    def _reached_by(self, rule: PrizeRule) -> list[Section]:
        chosen = set(rule.sections.all()) if rule.pk else set()
        return [each for each in self.sections if each in chosen or not chosen]

    def _rules_for(self, section: Section) -> list[PrizeRule]:
        return [rule for rule in self.rules if not rule.is_total and section in self._reached_by(rule)]

    def left_out(self) -> list[Section]:
        """These sections have no individual prizes, or only the further ones for girls."""
        return [each for each in self.sections if all(rule.ranking == Ranking.GIRLS for rule in self._rules_for(each))]

    def _ranked_by(self, ranking: str, section: Section) -> Iterator[tuple[str, list[Contestant]]]:
        field = self.field(section)
        is_mixed = not section.sex and not self.shown(section).teams
        if ranking == Ranking.TOGETHER or (ranking == Ranking.APART and not is_mixed):
            yield "", field
        for sex, label in (("M", _("Men")), ("F", _("Women"))):
            if is_mixed and (ranking == Ranking.APART or (ranking, sex) == (Ranking.GIRLS, "F")):
                yield label, rules.among_themselves([each for each in field if each.sex == sex])

    def individual(self, section: Section) -> Iterator[Prize]:
        """All who share the last place get its prize, but nobody who never played."""
        for rule in self._rules_for(section):
            for label, field in self._ranked_by(rule.ranking, section):
                players = [each for each in field if each.took_part]
                ranks = [each.rank for each in players]
                for each in players:
                    if words := _words(rule, each.rank, ranks):
                        yield Prize(f"{section.name} {label}".strip(), words, each)

    def _groups(self, rule: PrizeRule) -> dict[str, list[Section]]:
        found = defaultdict(list)
        for section in self._reached_by(rule):
            if not self.shown(section).teams:
                found[
                    {Grouping.AGE: section.age_limit, Grouping.SECTION: section.name}.get(Grouping(rule.grouping), "")
                ].append(section)
        if rule.pk and rule.grouping == Grouping.ALL and rule.sections.all():
            return {_(", ").join(each.name for each in sections): sections for sections in found.values()}
        return found

    @cached_property
    def totals(self) -> list[Total]:
        """Where a section ranks boys and girls separately, those ranks count."""
        found = []
        for rule in (rule for rule in self.rules if rule.is_total):
            for heading, sections in self._groups(rule).items():
                members = defaultdict(list)
                for section in sections:
                    is_apart = any(each.ranking == Ranking.APART for each in self._rules_for(section))
                    for _label, field in self._ranked_by(Ranking.APART if is_apart else Ranking.TOGETHER, section):
                        for each in field:
                            members[each.of if rule.of == PrizeRule.Of.CLUB else each.unit].append(each)
                counted = {name: rules.counting(own, *rule.composition) for name, own in members.items() if name}
                rows = unit_totals(
                    {name: [each.rank for each in own] for name, own in counted.items()}, sum(rule.composition)
                )
                masked = {name for name, own in counted.items() if not all(each.shown_of for each in own)}
                found += [Total(rule, heading, sections, rows, masked)] * bool(rows)
        return found

    def of_totals(self) -> Iterator[Prize]:
        for total in self.totals:
            for row in total.rows:
                if words := _words(total.rule, row.rank, [each.rank for each in total.rows]):
                    heading = f"{total.heading} {_('Team totals')}".strip()
                    yield Prize(heading, words, Contestant(row.rank, row.name, "", row.name, ""))

    def special(self) -> Iterator[Prize]:
        for award in SpecialAward.objects.filter(competition=self.competition):
            yield from (Prize("", award.title, Contestant(0, name, "", name, ""), True) for name in award.names)

    def prizes(self, only: Section | None = None) -> list[Prize]:
        if only and len(self.sections) > 1:
            return list(self.individual(only))
        return [
            *(prize for each in self.sections for prize in self.individual(each)),
            *self.of_totals(),
            *self.special(),
        ]
