import re

from django.urls import reverse

from tests.forms import form_on
from tournaments.competitions.models import Competition


def links(page, kind):
    rows = re.findall(rf'<nav class="{kind}".*?</nav>', page.content.decode(), re.DOTALL)
    return re.findall(r'href="([^"]+)"', "".join(rows))


def test_a_few_tabs_lead_to_every_page_of_a_competitions_desk(world, client_of):
    admin = client_of(world.admin)
    form = {"name": "少儿赛", "first_day": "2099-02-06", "last_day": "2099-02-06"}
    form_on(admin, "/desk/competitions/new/?kind=open").post(**form, **{"form-0-minutes": "20"})
    competition = Competition.objects.get(name="少儿赛")
    tabs = links(admin.get(competition.desk_url), "tabs")
    reached = {*tabs, *(link for tab in tabs for link in links(admin.get(tab), "chips"))}
    routes = ["competition_entries", "squad", "questions", "competition_notices", "check_in", "control_room"]
    routes += ["printouts", "prizes", "edit_competition", "competition_arbiters"]
    assert len(tabs) <= 7
    assert {reverse(route, args=[competition.pk]) for route in routes} <= reached
