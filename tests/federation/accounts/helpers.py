from django.test import Client

from tests.world import PASSWORD

NEW_PASSWORD = dict.fromkeys(("new_password1", "new_password2"), "river 7 horse")

VENUE, HOME = "192.0.2.1", "192.0.2.2"


def log_in(username, password=PASSWORD, address=VENUE, client=None, **headers):
    form = {"username": username, "password": password}
    page = (client or Client()).post("/accounts/login/", form, REMOTE_ADDR=address, **headers)
    return "in" if page.status_code == 302 else "throttled" if "Too many tries" in page.text else "wrong"
