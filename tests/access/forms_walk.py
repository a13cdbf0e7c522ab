from collections import defaultdict
from contextlib import contextmanager
from urllib.parse import parse_qsl

from django.apps import apps
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client

from federation.accounts.services import tokens
from tests.access import cast
from tests.forms import PageForm, forms_on

TYPED = {"date": "2024-08-01", "number": "5", "email": "a@example.org", "password": "a long enough password"}
NOT_COUNTED = {"federation_submission", "federation_attempt", "django_session"}


def rows():
    tables = {model._meta.db_table for model in apps.get_models()} - NOT_COUNTED
    with connection.cursor() as cursor:
        cursor.execute("SELECT " + ", ".join(f'(SELECT count(*) FROM "{table}")' for table in sorted(tables)))
        return cursor.fetchone()


@contextmanager
def undone():
    cache.clear()
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def filled_in(form):
    """Something for each required field that is empty, and the form's first button."""
    values, typed = form.values(), {}
    for control in form.controls:
        name, kind = control.attributes["name"], control.attributes.get("type")
        if "required" in control.attributes and not any(values.get(name, ())) and kind != "file":
            options = [each.attributes.get("value") for each in control.css("option")]
            typed[name] = next(filter(None, options), None) or control.attributes.get("value") or TYPED.get(kind, "新")
    if (button := form.node.css_first("button")) and "name" in button.attributes:
        typed[button.attributes["name"]] = button.attributes.get("value") or ""
    return typed


class Walk:
    def __init__(self, world):
        self.users = cast.people(world)
        tokens.create_token(world.chief, "test")
        self.keys = cast.objects(world, self.users)
        self.faults, self.acted, self.merged = defaultdict(list), set(), set()

    def client_for(self, rule):
        client, word = Client(raise_request_exception=False), rule.who.split(",")[0]
        if word != "anyone":
            client.force_login(self.users["admin" if word == "accounts" else min(cast.GROUPS.get(word, [word]))])
        return client

    def form_of(self, rule, client):
        """The page's own, or for a button on another page, one with just a token."""
        path = rule.path.format_map(self.keys)
        own = [form for form in forms_on(client, path) if form.action == path]
        if own:
            return own[0], filled_in(own[0])
        (login,) = forms_on(Client(), "/accounts/login/")
        token = login.node.css_first("[name=csrfmiddlewaretoken]")
        return PageForm(client, path, token), {"csrfmiddlewaretoken": token.attributes["value"]}

    def post(self, rule, form, typed):
        given = dict(parse_qsl(rule.body, keep_blank_values=True))
        if "file" in given:
            given["file"] = SimpleUploadedFile("a.csv", given["file"].encode())
        response = form.post(**typed | given)
        if response.status_code >= 500:
            self.faults[rule.path].append(repr(response.exc_info and response.exc_info[1]))
        return response.status_code, response.get("Location"), rows()

    def twice_and_stale(self, rule):
        (form, typed), (earlier, typed_earlier) = (self.form_of(rule, self.client_for(rule)) for _person in range(2))
        before, first = rows(), self.post(rule, form, typed)
        if first != self.post(rule, form, typed):
            self.faults[rule.path].append("the second tap had another outcome")
        if first[2] != before:
            self.acted.add(rule.path)
        self.post(rule, earlier, typed_earlier)

    def over_a_colleagues_edit(self, rule):
        theirs, typed = self.form_of(rule, self.client_for(rule))
        texts = [each for each in theirs.controls if each.attributes.get("type") == "text"]
        stored = [each.attributes["name"] for each in texts if each.attributes.get("value")]
        if not stored:
            return
        mine, _typed = self.form_of(rule, self.client_for(rule))
        if theirs.post(**typed | {stored[0]: "同事所改"}).status_code != 302:
            return

        def shows_their_edit():
            return self.form_of(rule, self.client_for(rule))[0].values().get(stored[0]) == ["同事所改"]

        if shows_their_edit():
            mine.post(**filled_in(mine))
            self.merged.add(rule.path)
            if not shows_their_edit():
                self.faults[rule.path].append("a colleague's edit was undone")
