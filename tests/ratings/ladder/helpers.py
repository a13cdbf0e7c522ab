from ratings.ladder.services import rooms
from tests.club import pupil


def seat(club, room, letters):
    for letter in letters:
        rooms.join(club.world.operator, room, pupil(letter))
