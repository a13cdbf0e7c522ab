"""Table numbers run on across the hall, in the order of the sections. A section keeps the tables that it has taken."""

from itertools import count, islice

from django.db.models import Count

from ratings.national.engine.records import System
from tournaments.competitions.models import Section
from tournaments.events.models import Event
from tournaments.rounds.models import Play, Round


def planned(competition_id: int) -> dict[int, list[int]]:
    """Each section's tables, by its primary key. One that has not begun is given room for all its entries."""
    sections = Section.objects.filter(competition=competition_id).exclude(event__sanction__in=Event.ENDED)
    plays = Play.objects.filter(section__competition=competition_id).in_bulk()
    sizes, tables = {}, {}
    for key, system, entered in sections.values_list("pk", "event__system", Count("entries")).order_by("pk"):
        play = plays.get(key, Play())
        sizes[key] = -(-entered // play.boards) // 2 if system == System.TEAM else entered // 2
        if play.first_table:
            tables[key] = list(islice(count(play.first_table), max(sizes[key], len(play.hall_tables))))
        elif play.hall_tables:
            tables[key] = play.hall_tables
    taken = {number for numbers in tables.values() for number in numbers}
    free = (number for number in count(1) if number not in taken)
    return {key: tables.get(key) or list(islice(free, size)) for key, size in sizes.items()}


def seat(play: Play, round: Round) -> None:
    """This numbers a round's tables, in memory. A section that outgrows its own gets those at the hall's end."""
    hall = planned(play.section.competition_id)
    own, needed = hall.get(play.pk, []), sum(bool(pair.black) for pair in round.pairs)
    end = max((number for numbers in hall.values() for number in numbers), default=0)
    further = count(play.first_table + len(own) if play.first_table else end + 1)
    play.hall_tables = [*own, *islice(further, max(needed - len(own), 0))]
    kept = list(round.hall_tables) if round.is_published else []
    numbers = (number for number in play.hall_tables if number not in kept)
    round.hall_tables = kept + [next(numbers) if pair and pair[1] else None for pair in round.tables[len(kept) :]]
