import json
from datetime import date
from itertools import permutations

import pytest
from django.db import transaction

from federation.core.errors import RefusalError
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.register.models import Player, Title
from federation.register.services import players, titles
from federation.rulebook.rules import Rulebook
from ratings.national.models import Result
from ratings.pools.models import Rating, Step
from ratings.pools.queries import starts
from ratings.pools.services import rating
from tests.club import game_list, pool, pupil, title
from tests.world import load, run, table
from tournaments.corrections.services import merging, voiding
from tournaments.events.services import events


def march(day):
    return date(2024, 3, day)


def steps():
    return sorted(Step.objects.values_list("event__code", "player", "before", "after", "peak", "k", "is_first"))


def outcome_of(build):
    """The ratings and steps that it leaves, with nothing kept."""
    with transaction.atomic():
        build()
        rating.replay.finish()
        found = sorted(Rating.objects.values_list("pool", "player", "rating", "peak")), steps()
        transaction.set_rollback(True)
    return found


def test_the_start_of_each_grade(world):
    found = {each.code: starts.start_of_grade(each, Rulebook()) for each in Title.objects.all()}
    assert found == {f"grade-{number}": 1800 - 50 * number for number in range(1, 17)} | {
        "candidate-master": 1850,
        "association-master": 1950,
        "master": 2050,
        "woman-master": 2050,
        "grandmaster": 2150,
        "woman-grandmaster": 2150,
    }


def test_approval_moves_one_pool_and_only_played_games_count(club):
    report = club.send(event := club.event("E1"), "A>B C+D")
    assert pool() == {} and report.state == "submitted"
    club.hold("E2", "A<B", minutes=15)
    club.hold("E3", "A>B C+D")
    assert (pool(), pool("open-rapid"), pool("open-blitz")) == ({"A": 1532, "B": 1568}, {"A": 1482, "B": 1618}, {})
    assert event.sanction == "granted"


def test_k_never_rises_again(club):
    club.hold("E1", "E>A E>B E>C E>D " * 5, march(1))
    assert pool()["E"] > 2000
    club.hold("E2", "E<F E<F E<F", march(2))
    club.hold("E3", "E>F", march(3))
    last = Step.objects.get(event__code="E3", player=pupil("E"))
    assert (last.before < 2000, last.k) == (True, 25)


@pytest.mark.slow
def test_the_order_of_approval_makes_no_difference(club):
    # G has no grade, and turns 18 on 10 March: the earliest event decides the start in both pools.
    held = [("E1", "A>B G>C", march(9), 60), ("E2", "B>C G=A", march(10), 60), ("E3", "G>A A>C", march(11), 15)]

    def approve(order):
        return outcome_of(lambda: [club.hold(*each[:3], minutes=each[3]) for each in order])

    first, *others = map(approve, permutations(held))
    assert others == [first] * 5
    assert [step[2] for step in first[1] if step[1] == pupil("G").pk and step[-1]] == [1000, 1000]
    assert {step[2] for step in approve(held[1:])[1] if step[1] == pupil("G").pk} == {1450}


@pytest.mark.slow
def test_a_correction_and_a_voiding_leave_what_the_right_results_would(club):
    def season(first):
        event = first and club.hold("E1", first, march(1))
        club.hold("E2", "B>C", march(2))
        club.hold("E3", "C=D", march(3))
        return event

    corrected = outcome_of(lambda: club.correct(season("A>B F>B"), "A<B E=B"))
    assert corrected == outcome_of(lambda: season("A<B E=B")) != outcome_of(lambda: season("A>B F>B"))
    voided = outcome_of(lambda: voiding.void_event(club.officer, season("A>B"), "成绩造假"))
    assert voided == outcome_of(lambda: season(None))


def test_a_voided_event_can_be_reinstated(club):
    voiding.void_event(club.officer, event := club.hold("E1", "A>B"), "待查")
    assert pool() == {} and not Result.of_every_pool.filter(is_current=True).exists()
    events.decide_sanction(club.officer, event, grant=True, reason="")
    club.approve(event, "A>B")
    assert pool() == {"A": 1532, "B": 1568}


@pytest.mark.slow
def test_a_long_replay_is_a_job(club, client):
    def later():
        for day in range(2, 9):
            club.hold(f"E{day}", "A=B", march(day))

    expected = outcome_of(lambda: (club.hold("E1", "A>B A>B A>B", march(1)), later()))
    later()
    club.hold("E1", "A>B A>B A>B", march(1))
    assert "being worked out again" in client.get("/open/").text
    jobs.run(Job.objects.get(kind="replay-pools").pk)
    assert not rating.replay.is_running() and steps() == expected[1]


def test_grades_after_the_first_event_leave_the_start(club):
    club.hold("E0", "A=G", march(1), minutes=20)
    load("players", "id,name,sex,unit,title\nPA,安小满,F,江苏,grade-1")
    titles.award_title(club.world.operator, pupil("G"), title("master"), march(1), "norms")
    club.hold("E1", "A=G", march(2))
    assert sorted(Step.objects.filter(event__code="E1").values_list("before", flat=True)) == [1000, 1500]
    assert pupil("A").profile.grade.code == "grade-1"


def test_a_player_added_by_hand_is_first_verified_by_a_title(club):
    players.save_player(club.officer, Player(public_id="PN", name="倪新", sex="M", unit=club.world.host))
    club.hold("E1", "N<B")
    assert pool()["N"] == 998
    load("players", "id,name,sex,unit,title\nPN,倪新,M,江苏,grade-6")
    assert pool() == {"N": 1482, "B": 1618}


@pytest.mark.slow
def test_a_merge_joins_two_histories_and_its_undoing_parts_them(club):
    joint = outcome_of(lambda: (club.hold("E1", "B>A", march(1)), club.hold("E2", "B>D", march(2))))
    club.hold("E1", "B>A", march(1))
    club.hold("E2", "C>D", march(2))
    apart = outcome_of(lambda: None)
    with pytest.raises(RefusalError, match="two people"):
        merging.merge(club.officer, pupil("C"), pupil("D"), "重复")
    # B's higher grade gives the start, although C's record is the one kept.
    record = merging.merge(club.officer, pupil("B"), pupil("C"), "重复")
    assert sorted(pool().values()) == sorted(each[2] for each in joint[0]) and "B" not in pool()
    merging.undo(club.officer, record, "弄错了")
    assert outcome_of(lambda: None) == apart


def test_a_merge_keeps_the_start_of_a_record_that_never_played(club):
    club.hold("E1", "G=A")
    record = merging.merge(club.officer, pupil("E"), pupil("G"), "重复")
    assert Step.objects.get(player=pupil("G")).before == 1950
    merging.undo(club.officer, record, "弄错了")
    club.hold("E2", "E=B")
    assert [Step.objects.get(player=pupil(each)).before for each in "GE"] == [1450, 1950]


def test_the_commands_and_that_nothing_national_moves(world, tmp_path):
    file = tmp_path / "games.csv"
    file.write_text("round,red,red_unit,black,black_unit,result\n1,温柏川,北京,邵岱帆,上海,0-1\n", "utf-8")
    event = ("--code", "O1", "--name", "周赛", "--start", "2024-03-01", "--end", "2024-03-01", "--system", "swiss")
    assert not run("import_report", file, *event, "--pool", "open")[1]
    out, succeeded = run(
        "import_report", file, *event, "--pool", "open", "--minutes", 10, "--increment", 5, "--approve"
    )
    assert succeeded and json.loads(out)["status"] == "approved"
    rows = [
        (row["rank"], row["id"], row["rating"], row["change"], row["games"])
        for row in table("export_list", "open-rapid")
    ]
    assert rows == [("1", "00002", "1775", "25", "1"), ("2", "00001", "1725", "-25", "1")]
    assert table("export_list", "open-blitz") == []
    world.publish("2024-07")
    assert {(row["change"], row["games"]) for row in table("export_list", "2024-07", "--all")} == {("0", "0")}
    assert table("export_changes", "2024-07") == []


def test_an_open_report_moves_nobody_in_the_register(club, tmp_path):
    file = tmp_path / "crosstable.csv"
    file.write_text("No,ID,Name,Unit,Rank,R1\n1,PA,安小满,北京,1,2r1\n2,PB,白思远,上海,2,1b0\n", "utf-8")
    event = ("--code", "O1", "--name", "周赛", "--start", "2024-03-01", "--end", "2024-03-01", "--system", "swiss")
    assert run("import_report", file, *event, "--pool", "open", "--minutes", 60, "--approve")[1]
    assert pupil("A").unit.name == "江苏"
    file.write_bytes(game_list("A<B"))
    assert run("import_report", file, "--code", "O1", "--correct", "录反了", "--approve")[1]
    assert pool() == {"A": 1482, "B": 1618}
