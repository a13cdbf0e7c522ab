from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from ratings.national.engine.records import System
from tournaments.competitions.models import Section
from tournaments.rounds import pairings
from tournaments.rounds.models import Board, Play
from tournaments.rounds.scoresheet import Scoresheet
from tournaments.rounds.services import sections

FOULS = tuple("0123456789")
VALUES = {"outcome": tuple(Board.Outcome.values), "red_fouls": FOULS, "black_fouls": FOULS}


@transaction.atomic
def enter(actor: User, section: Section, board_key: int, field: str, was: str, value: str) -> str:
    """`was` is what the arbiter saw. Sending a tap again changes nothing. Returns what else it affects, in words."""
    play = sections.begin(actor, section)
    board = Board.objects.filter(pk=board_key, round__play=play).select_related("round", "red", "black").first()
    if board is None or play.is_from_files:
        raise RefusalError(_("This board is no longer in the round."))
    if value not in VALUES.get(field, ()):
        raise RefusalError(_("The server could not read this change."))
    if (now := str(getattr(board, field))) == value:
        return ""
    if now != was:
        theirs = board.get_outcome_display() if field == "outcome" else now
        raise RefusalError(_("Another arbiter has entered “%s” meanwhile.") % theirs)
    is_earlier = field == "outcome" and play.rounds.filter(number__gt=board.round.number, is_published=True).exists()
    through = _through(play, board) if is_earlier else None
    setattr(board, field, value if field == "outcome" else int(value))
    audit.save(actor, gettext_noop("Entered a result"), board, [field])
    if is_earlier and through != _through(play, board):
        raise RefusalError(_("This would change who went through. Undo the later rounds first."))
    was_proposed = (
        field == "outcome"
        and play.pairs_as is not System.ROUND_ROBIN
        and play.rounds.filter(is_published=False).exists()
    )
    sections.end(actor, play, outdates_pairing=was_proposed)
    if was_proposed:
        return _("The next round was paired from the old result and is not published, so pair it again.")
    if is_earlier and play.pairs_as is System.SWISS:
        return _("The standings have changed. Later rounds were paired from the old result, and stay as they are.")
    return ""


def _through(play: Play, board: Board) -> list[int | None]:
    return pairings.winners(Scoresheet(play), board.round) if play.system is System.KNOCKOUT else []


@transaction.atomic
def add_playoff(actor: User, section: Section, table: int) -> None:
    """It adds one in the last round of a knockout, with the colours of its last game swapped."""
    play = sections.begin(actor, section)
    sheet = Scoresheet(play)
    if (
        play.system is not System.KNOCKOUT
        or not sheet.rounds
        or table not in pairings.level_tables(sheet, sheet.rounds[-1])
    ):
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
    last = [board for board in sheet.boards[len(sheet.rounds)] if board.table == table][-1]
    assert last.black
    board = Board(round=last.round, table=table, game=last.game + 1, red=last.black, black=last.red, is_playoff=True)
    board.save()
    audit.record(actor, gettext_noop("Added a playoff game"), board)
    sections.end(actor, play)


@transaction.atomic
def drop_playoff(actor: User, section: Section, board_key: int) -> None:
    play = sections.begin(actor, section)
    for board in Board.objects.filter(pk=board_key, round__play=play, is_playoff=True, outcome=""):
        audit.record(actor, gettext_noop("Removed a playoff game"), board)
        board.delete()
    sections.end(actor, play)
