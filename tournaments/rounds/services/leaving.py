"""A player whose entry is removed before any game leaves no row in the section's rounds or report."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.models import User
from federation.site.permissions import operator
from ratings.national.engine.records import System
from tournaments.competitions.models import Entry
from tournaments.events.models import Event
from tournaments.events.permissions import standing
from tournaments.events.services import events
from tournaments.rounds.models import Board, Play, Starter
from tournaments.rounds.services import sections

Outcome = Board.Outcome


def remove_starter(actor: User, entry: Entry) -> None:
    """A section that is called off holds nobody back, and keeps only those who have played in it."""
    event = entry.section.event
    events.lock(event)
    if (starter := Starter.objects.filter(entry=entry).first()) is None:
        return
    play, is_on = sections.play_of(entry.section), event.sanction not in Event.ENDED
    boards = Board.objects.filter(Q(red=starter) | Q(black=starter))
    if boards.filter(black__isnull=False, outcome__in=Board.PLAYED).exists():
        if is_on:
            raise RefusalError(_("This player has a start number and has played, so the entry stays."))
        return
    if is_on and not starter.is_withdrawn:
        raise RefusalError(_("This player has a start number. An arbiter must first withdraw them from the rounds."))
    if is_on and (why := sections.obstacle(event)):
        raise RefusalError(why)
    _leave_boards(play, starter, boards)
    is_last_of_side = not play.starters.filter(team_no=starter.team_no or 0).exclude(pk=starter.pk).exists()
    if is_last_of_side:
        _leave_tables(play, starter.team_no or starter.no)
    starter.delete()
    if is_on:
        # A family may remove its own entry, but has no right to write the draft.
        sections.end(actor if standing(actor, event).edits else operator(), play)
    else:
        play.version += 1
        play.save()


def _leave_boards(play: Play, starter: Starter, boards: QuerySet[Board]) -> None:
    """The opponent keeps the forfeit, as against an empty chair. In a round robin the round becomes a rest."""
    rounds_kept = set()
    for board in boards.filter(black__isnull=False) if play.system is not System.ROUND_ROBIN else ():
        if board.round_id in rounds_kept or board.black is None:
            continue
        rounds_kept.add(board.round_id)
        has_lost = board.outcome in (
            Outcome.BOTH_ABSENT,
            Outcome.RED_ABSENT if board.black == starter else Outcome.BLACK_ABSENT,
        )
        if board.red == starter:
            board.red, board.red_fouls = board.black, board.black_fouls
        board.black, board.black_fouls = None, 0
        board.outcome = Outcome.RED_ABSENT if has_lost else Outcome.BLACK_ABSENT
        board.save()


def _leave_tables(play: Play, side: int) -> None:
    """`side` is the number of the player, or of a team that has no player left."""

    def without(tables: list[list[int | None] | None]) -> list[list[int | None] | None]:
        found = []
        for table in tables:
            if table and side in table:
                others = [no for no in table if no and no != side]
                table = [others[0], None] if others and play.pairs_as is not System.ROUND_ROBIN else None
            found.append(table)
        return found

    for round in play.rounds.all():
        if not round.is_published and any(side in pair for pair in round.pairs):
            round.delete()
            continue
        round.tables, round.as_paired = without(round.tables), without(round.as_paired)
        round.save()
        round.boards.filter(table__in=[no for no, table in enumerate(round.tables, 1) if not table]).delete()
    if play.pairs_as is not System.SWISS and play.rounds.filter(is_published=True).exists():
        play.empty_seats.append(side)
