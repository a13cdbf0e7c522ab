from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from federation.accounts.models import Invitation
from federation.accounts.services import accounts
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.demo import ensure_loaded
from federation.jobs.tasks import tick
from federation.register.models import Arbiter
from federation.site.permissions import RoleKind
from tests.world import text_of

NEW_ACCOUNT = {"username": "newbie", "name": "新人", "password1": "river 7 horse", "password2": "river 7 horse"}


def test_an_invitation_makes_one_account_with_its_role(world, client_of, client, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    arbiter = Arbiter.objects.create(public_id="A9", name="新人", grade="national")
    form = {"name": "新人", "email": "new@example.org", "kind": "arbiter", "arbiter": arbiter.pk}
    link = urlsplit(
        client_of(world.rating_officer).post("/desk/accounts/invite/", form, follow=True).context["link"]
    ).path
    tick()
    assert link in next(mail.body for mail in mailoutbox if mail.to == ["new@example.org"])
    assert client.post(link, NEW_ACCOUNT).url == "/desk/"
    user = User.objects.get(username="newbie")
    assert (user.grants, user.arbiter) == ({("arbiter", None)}, arbiter)
    assert client.get(link).status_code == 404


def test_an_invitation_expires(world, client, time_machine):
    link = accounts.invite(world.admin, Invitation(name="x"))
    time_machine.move_to(timezone.now() + timedelta(days=7, seconds=1))
    assert client.post(link, NEW_ACCOUNT).status_code == 404


def test_only_an_administrator_makes_staff(world):
    with pytest.raises(PermissionDenied):
        accounts.invite(world.rating_officer, Invitation(kind=RoleKind.ADMINISTRATOR))
    with pytest.raises(PermissionDenied):
        accounts.grant_role(world.rating_officer, world.chief, RoleKind.RATING_OFFICER)


def test_the_last_administrator_stays(world):
    with pytest.raises(RefusalError):
        accounts.revoke_role(world.admin, world.admin.roles.get())
    with pytest.raises(RefusalError):
        accounts.set_active(world.admin, User.objects.get(pk=world.admin.pk), False)
    assert accounts.invite_first_administrator() is None


def test_only_the_newest_link_for_the_first_administrator_works(world, client):
    world.admin.roles.all().delete()
    old, new = accounts.invite_first_administrator(), accounts.invite_first_administrator()
    assert client.get(old).status_code == 404
    assert "Set up the federation" in text_of(client.post(new, NEW_ACCOUNT, follow=True))


def test_disabling_an_account_ends_its_login(world, client_of):
    client = client_of(world.chief)
    accounts.set_active(world.admin, world.chief, False)
    assert client.get("/desk/").status_code == 302


def test_a_password_link_works_once(world, client_of, client):
    link = client_of(world.admin).post(f"/desk/accounts/{world.chief.pk}/password/", follow=True).context["link"]
    assert client.post(link, {"new_password1": "river 7 horse", "new_password2": "river 7 horse"}).url == "/desk/"
    assert User.objects.get(pk=world.chief.pk).check_password("river 7 horse")
    assert client.get(link).status_code == 404


def test_the_demo_never_enters_a_real_federation(world):
    with pytest.raises(RefusalError, match="real federation"):
        ensure_loaded()
