"""What a person offered ends with their right to offer it, and a limit falls on the right person."""

import pytest
from django.core.cache import cache
from django.test import Client

from federation.accounts.models import Invitation, Role
from federation.accounts.services import accounts, tokens
from federation.core.models import User
from federation.jobs import notices
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.site.permissions import RoleKind
from federation.web.api.root import api
from tests.federation.accounts.helpers import NEW_PASSWORD, log_in


@pytest.fixture
def second_admin(world):
    user = world.user("second", RoleKind.ADMINISTRATOR)
    Role.objects.create(user=user, kind=RoleKind.RATING_OFFICER)
    return user


def works(link):
    return Client().get(link).status_code == 200


def test_a_demoted_administrator_keeps_only_the_links_that_they_could_still_make(world, second_admin):
    links = [accounts.invite(second_admin, Invitation(kind=kind)) for kind in ("administrator", "organiser")]
    links.append(accounts.password_link(second_admin, world.admin))
    accounts.revoke_role(world.admin, second_admin.roles.get(kind=RoleKind.ADMINISTRATOR))
    assert list(map(works, links)) == [False, True, False]
    accounts.revoke_role(world.admin, second_admin.roles.get())
    accounts.grant_role(world.admin, second_admin, RoleKind.ADMINISTRATOR)
    assert list(map(works, links)) == [False, False, False]


def test_so_does_one_who_was_demoted_under_an_earlier_release(second_admin):
    link = accounts.invite(second_admin, Invitation(kind="administrator"))
    second_admin.roles.filter(kind=RoleKind.ADMINISTRATOR).delete()
    assert not works(link)


def test_waiting_mail_is_dropped_when_its_reason_has_gone(world, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    Job.objects.all().delete()
    accounts.invite(world.admin, Invitation(email="kept@example.org"))
    accounts.invite(world.admin, withdrawn := Invitation(email="withdrawn@example.org"))
    accounts.request_password_mail("chief", "192.0.2.1")
    notices.notify([world.chief], "Saved.", "/desk/")
    accounts.withdraw_invitation(world.admin, withdrawn)
    accounts.set_active(world.admin, world.chief, False)
    for job in jobs.due():
        jobs.run(job)
    assert [mail.to for mail in mailoutbox] == [["kept@example.org"]]
    assert set(Job.objects.values_list("state", flat=True)) == {"done"}


def test_a_new_password_lifts_the_lock_out(world):
    assert [log_in("chief", "x") for _try in range(6)][-1] == "throttled"
    Client().post(accounts.password_link(world.admin, world.chief), NEW_PASSWORD)
    assert log_in("chief", "river 7 horse") == "in"


def test_namesakes_do_not_share_the_apis_rate_limit(world, client, monkeypatch):
    cache.clear()
    monkeypatch.setattr(api.throttle, "num_requests", 1)
    User.objects.update(name="王伟")

    def call(user):
        headers = {"Authorization": f"Bearer {tokens.create_token(user, 'program')}"}
        body = {"players": [{"id": "00001"}]}
        return client.post("/api/v1/entry-lists/lookup", body, "application/json", headers=headers).status_code

    assert [call(world.chief), call(world.deputy), call(world.chief)] == [200, 200, 429]
