import pytest

from tests.world import round_robin, text_of
from tournaments.events.queries import public_events
from tournaments.reports.services import workflow

LIST = "/lists/2024-07/"


@pytest.mark.slow
def test_a_page_is_kept_until_its_list_is_revised(season, client, django_assert_num_queries):
    first = client.get(LIST)
    with django_assert_num_queries(1):
        again = client.get(LIST)
    assert again.content == first.content
    assert again["Cache-Control"] == "public, max-age=60"
    assert client.get(LIST, headers={"If-None-Match": again["ETag"]}).status_code == 304

    event = public_events().get()
    workflow.start_correction(season.chief, event, "the wrong order")
    season.approve(event, round_robin([1, 3, 4, 14]))
    assert client.get(LIST).content == first.content
    season.publish("2024-07")
    assert "Revision 2" in text_of(client.get(LIST))


def test_a_kept_page_goes_only_to_its_language_and_never_to_or_from_an_account(season, client, client_of):
    own = client_of(season.admin).get(LIST)
    assert "Log out" in text_of(own)
    assert "public" not in own.get("Cache-Control", "")
    assert "Log out" not in text_of(client.get(LIST))
    assert "Log out" in text_of(client_of(season.admin).get(LIST))
    assert "等级分" in text_of(client.get(LIST, headers={"Accept-Language": "zh-CN"}))


def test_the_desk_warns_of_a_stale_list_at_once_and_no_longer_than_it_is_stale(season, client_of):
    def stale():
        tasks = client_of(season.admin).get("/desk/").context["tasks"]
        return [task.subject for task in tasks if task.text == "Revise the rating list"]

    assert stale() == []
    event = public_events().get()
    workflow.start_correction(season.chief, event, "the wrong order")
    season.approve(event, round_robin([1, 3, 4, 14]))
    assert stale() == ["2024-07"]
    season.publish("2024-07")
    assert stale() == []
