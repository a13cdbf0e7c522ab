from datetime import date

from federation.web.inbox import tasks_of
from tests.world import round_robin, text_of
from tournaments.reports.assessment.checks import assess


def texts(user):
    return [(str(task.text), task.subject) for task in tasks_of(user) if not task.is_urgent]


def test_the_earliest_due_comes_first_and_a_list_before_its_reports(world, time_machine):
    time_machine.move_to("2024-05-29")
    world.submit(world.event(date(2024, 5, 20), name="夏季赛"))
    world.event(date(2024, 3, 10), name="未交赛")
    world.event(date(2024, 9, 10), name="秋季赛", sanctioned=False)
    assert texts(world.rating_officer) == [
        ("Prepare the rating list", "2024-07"),
        ("Review the report", "夏季赛"),
        ("Decide the approval to hold", "秋季赛"),
        ("Ask for the overdue report", "未交赛"),
    ]
    assert texts(world.title_officer) == []


def test_the_tasks_of_a_system_that_is_off_are_gone(world, client_of, time_machine):
    time_machine.move_to("2024-07-02")
    assert texts(world.rating_officer) == [("Work out the list", "2024-07")]
    client_of(world.admin).post("/desk/systems/", {"rankings": "on"})
    assert texts(world.rating_officer) == []


def test_a_decision_ends_its_task_and_offers_the_next_once(world, client_of, time_machine):
    time_machine.move_to("2024-05-01")
    first = world.event(date(2024, 4, 10))
    report = world.submit(first)
    world.submit(world.event(date(2024, 4, 25), name="第25赛"), round_robin(range(5, 9)))
    officer, approve = client_of(world.rating_officer), f"{first.desk_url}versions/1/approve/"

    refused = officer.post(approve, {"acknowledged": "stale"}, follow=True).text
    assert "flash error" in refused and "next-task" not in refused
    page = officer.post(approve, {"acknowledged": assess(report).checksum}, follow=True)
    assert "The report is approved. Next task: Review the report · 第25赛" in text_of(page)
    assert "next-task" not in officer.get(first.desk_url).text
    assert texts(world.rating_officer) == [("Review the report", "第25赛")]


def test_the_sections_of_a_competition_make_one_task(club, client_of):
    club.announce((None, "grandmaster"), (None, "grandmaster"))
    assert [(task.text, task.subject, task.count) for task in tasks_of(club.organiser)] == [
        ("Control room", "少儿赛", None),
        ("Fill in and sign the report", "少儿赛", 2),
    ]
    assert all(client_of(club.organiser).get(task.url).status_code == 200 for task in tasks_of(club.organiser))
