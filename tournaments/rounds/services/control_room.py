"""One step for many sections. Each has its own transaction, so that one refusal holds up no other, nor any tap."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.models import User
from tournaments.competitions.models import Competition, Section
from tournaments.events.models import Event
from tournaments.events.queries import latest_report
from tournaments.events.services import events
from tournaments.rounds import pairings
from tournaments.rounds.progress import Progress, Step, progress_of
from tournaments.rounds.scoresheet import Scoresheet
from tournaments.rounds.services import rounds, sections, starters


@dataclass
class Done:
    sections: list[Section] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def remark(self, section: Section, text: object) -> None:
        self.remarks.append(_("%(place)s: %(message)s") % {"place": section.event.name, "message": text})


def _for_each(
    actor: User, competition: Competition, seen: Mapping[int, str], act: Callable[[Progress, Done], bool]
) -> Done:
    done = Done()
    for section in competition.sections.filter(pk__in=seen).select_related("event"):
        try:
            with transaction.atomic():
                events.lock(section.event)
                now = next(iter(progress_of(actor, competition, only=section.pk)), None)
                if now is None or now.seen != seen[section.pk]:
                    raise RefusalError(_("Something has changed while this page was open. Look at it again."))
                done.sections += [section] * act(now, done)
        except RefusalError as refusal:
            done.remark(section, refusal)
    return done


def draw(actor: User, competition: Competition, seen: Mapping[int, str], order: starters.Order) -> Done:
    def act(each: Progress, done: Done) -> bool:
        if each.step is Step.DRAW:
            starters.draw_numbers(actor, each.section, order, checked_in_only=each.uses_check_in)
        return each.step is Step.DRAW

    return _for_each(actor, competition, seen, act)


def pair(actor: User, competition: Competition, seen: Mapping[int, str], publish: bool) -> Done:
    """Those who have checked in since the draw join first. A round that is already paired is published as it is."""

    def act(each: Progress, done: Done) -> bool:
        if each.step not in (Step.PAIR, Step.PUBLISH):
            return False
        for entry in each.latecomers:
            try:
                if each.step is Step.PUBLISH:
                    raise RefusalError(_("Entered, without a start number"))
                starters.add_late(actor, entry)
                done.remark(each.section, _("%s has joined as a late entry.") % entry.person.name)
            except RefusalError as refusal:
                done.remark(each.section, f"{entry.person.name} · {refusal}")
        round = rounds.pair(actor, each.section, each.sheet.next_round)
        is_new = each.step is Step.PAIR and round.number == 1
        if publish and is_new and pairings.short_teams(Scoresheet(sections.play_of(each.section)), round):
            done.remark(each.section, _("A team is short of players, so the round waits for you to look at it."))
            return False
        if publish:
            rounds.publish(actor, each.section, round.checksum)
        return True

    return _for_each(actor, competition, seen, act)


def follow_suggestion(actor: User, competition: Competition, seen: Mapping[int, str]) -> Done:
    def act(each: Progress, done: Done) -> bool:
        if each.suggestion is None:
            return False
        event = latest_report(each.section.event).stated_event
        event.system, event.rounds = each.suggestion
        events.change_event(actor, event, event.arbiters, "")
        if event.sanction != Event.Sanction.GRANTED == each.section.event.sanction:
            raise RefusalError(_("This change needs a new approval to hold it. Ask the federation's staff to make it."))
        return True

    return _for_each(actor, competition, seen, act)
