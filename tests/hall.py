"""Runs a section's rounds through the real services."""

from federation.accounts.models import Role
from federation.register.models import Club
from federation.register.services.clubs import save_club
from federation.site.permissions import RoleKind
from tests.world import player
from tournaments.competitions.services import entries
from tournaments.rounds.scoresheet import Scoresheet
from tournaments.rounds.services import results, rounds, sections, starters


def new_club(world, name):
    return save_club(world.admin, Club(name=name, unit=world.host))


def coach_of(world, club, username="coach"):
    user = world.user(username)
    Role.objects.create(user=user, kind=RoleKind.COACH, club=club)
    return user


def lower_number_wins(board):
    return "1-0" if board.red.no < board.black.no else "0-1"


class Hall:
    def __init__(self, arbiter, section):
        self.arbiter, self.section = arbiter, section

    @property
    def sheet(self):
        return Scoresheet(sections.play_of(self.section))

    def enter(self, numbers):
        for number in numbers:
            entries.enter(self.arbiter, self.section, player(number))
        return self

    def set(self, **settings):
        play = sections.play_of(self.section)
        vars(play).update(settings)
        sections.save_settings(self.arbiter, play)
        return self

    def draw(self, order="entry"):
        starters.draw_numbers(self.arbiter, self.section, starters.Order(order), checked_in_only=False)
        return self

    def pair(self, **options):
        return rounds.pair(self.arbiter, self.section, self.sheet.next_round, **options)

    def publish(self):
        round = rounds.publish(self.arbiter, self.section, self.pair().checksum)
        return self.sheet.boards[round.number]

    def tap(self, board, outcome, was="", field="outcome", by=None):
        return results.enter(by or self.arbiter, self.section, board.pk, field, was, outcome)

    def play_round(self, outcome=lower_number_wins):
        boards = self.publish()
        for board in (each for each in boards if not each.outcome):
            self.tap(board, outcome(board))
        return boards

    def change(self, no, **fields):
        starter = self.sheet.starters[no]
        vars(starter).update(fields)
        starters.save_starter(self.arbiter, starter)

    def cells(self):
        return ["|".join(row.cells) for row in self.sheet.draft.rows]


def hall_of(club, players=4, **fields):
    (section,) = club.announce(**{"rounds": 2} | fields)
    return Hall(club.organiser, section).enter(range(1, players + 1))
