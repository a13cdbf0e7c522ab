from federation.register.services import titles
from tests.club import pool, pupil, title


def test_a_start_that_rested_on_a_revoked_grade_is_lowered_and_replayed(club):
    wrong = titles.award_title(club.world.operator, pupil("A"), title("grade-2"), None, "register")
    club.hold("O1", "A>B")
    assert pool()["A"] > 1700
    titles.revoke_title(club.world.operator, wrong, "不是同一人")
    assert pool() == {"A": 1532, "B": 1568}
