"""Crawls the Chinese pages for codes and English."""

import re
from collections import defaultdict
from datetime import UTC, datetime, time

import pytest
from django.test import Client
from django.utils import translation
from selectolax.lexbor import LexborHTMLParser

from federation.audit.models import AuditEntry
from federation.core.models import User
from federation.demo import ensure_loaded
from federation.register.models import Player, Unit
from tests.access import cast
from tests.access.forms_walk import Walk
from tests.access.routes import RULES, route_of
from tests.forms import form_on

CHINESE = {"accept-language": "zh-CN"}
# Names of formats, keys and the site, and symbols of the formulas and the grid.
ALLOWED = {
    *("API", "CSV", "DRAFT", "Dengji", "Excel", "FIDE", "JavaScript", "JSON", "MB", "ODS", "PDF", "Ra", "TRF", "We"),
    *("XLS", "XLSX", "bye", "vs", "English", "Esc", "JPEG", "PNG", "TOTP", "ICP", "Atom"),
}
TYPED_BY_THE_CAST = {"x-y", "It", "is", "me", "result", "was", "wrong", "test", "LIVE", "Organiser", "Pairing", "Site"}
EDITS_CODES = "/desk/register/titles/"  # a title's form has its code and its English name
# What is meant to be typed or copied, and what says that it is English.
VERBATIM = "script, textarea[name=spellings], code, pre, kbd, [translate=no], [lang=en]"
WORD = re.compile(r"(?<![\w.@/-])[A-Za-z][A-Za-z_-]+(?![\w.@/-]|://)", re.ASCII)


def is_a_page(response):
    return response.status_code == 200 and not response.streaming and "html" in response["Content-Type"]


def english_on(response):
    if not is_a_page(response):
        return set()
    page = LexborHTMLParser(response.text)
    for node in page.css(VERBATIM):
        node.decompose()
    hints = [node.attributes.get(name) or "" for node in page.css("main *") for name in ("placeholder", "aria-label")]
    inputs = [] if response.request["PATH_INFO"].startswith(EDITS_CODES) else page.css("input[type=text]")
    fields = [node.attributes.get("value") or "" for node in inputs]
    people = {each for names in User.objects.values_list("username", "name") for each in names}
    return set(WORD.findall(" ".join([page.body.text(separator=" "), *hints, *fields]))) - ALLOWED - people


@pytest.mark.slow
def test_no_kind_of_page_shows_a_code_or_english(world, time_machine):
    time_machine.move_to(datetime.combine(cast.TODAY, time(4), UTC))
    with translation.override("zh-hans"):
        walk, found = Walk(world), defaultdict(set)
    for rule in RULES:
        if rule.who != "nobody" and not rule.path.startswith(("/api/", "/language/")):
            client = walk.client_for(rule)
            # An empty post shows a form's errors.
            response = getattr(client, rule.method.lower())(rule.path.format_map(walk.keys), headers=CHINESE)
            found[rule.path] |= english_on(response) - TYPED_BY_THE_CAST
    assert {path: words for path, words in found.items() if words} == {}


@pytest.mark.full
@pytest.mark.slow
def test_nor_does_the_demo_or_any_kind_of_row_in_its_log(db, settings):
    settings.LANGUAGE_CODE = "zh-hans"
    ensure_loaded()
    client, found = Client(headers=CHINESE), {}
    client.force_login(User.objects.get(username="admin"))
    actions = AuditEntry.objects.order_by().values_list("action", flat=True).distinct()
    waiting, routes = ["/", "/desk/", *(f"/desk/audit/?action={action}" for action in actions)], set()
    latin_names = set(WORD.findall(" ".join(player.latin for player in Player.objects.all())))
    for path in waiting:
        response = client.get(path)
        found[path] = english_on(response) - latin_names
        for link in re.findall(r'href="(/[^"#?.]*/)["#]', response.text) if is_a_page(response) else ():
            if route_of(link) not in routes:
                routes.add(route_of(link))
                waiting.append(link)
    assert len(routes) > 60
    assert {path: words for path, words in found.items() if words} == {}


@pytest.mark.slow
def test_the_log_and_a_taken_value_are_in_words(world, client_of):
    client = client_of(world.admin)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "zh-CN"
    added = form_on(client, "/desk/register/players/new/").post(name="纪云舒", sex="F", unit=world.host.pk)
    assert '<span class="muted">性别</span> — → 女' in client.get(added.url).text
    taken = {"public_id": Player.objects.first().public_id, "name": "纪云舒", "sex": "F", "unit": world.host.pk}
    world.event(code="E1")
    days = {"first_day": "2030-05-01", "last_day": "2030-05-01"}
    for path, typed in (
        ("/desk/register/players/new/", taken),
        ("/desk/register/units/new/", {"name": Unit.objects.first().name}),
        ("/desk/competitions/new/?kind=open", days | {"name": "春季赛", "form-0-minutes": 20, "form-0-code": "E1"}),
    ):
        refused = form_on(client, path).post(**typed)
        assert "已" in refused.context["form"].errors.as_text() and not english_on(refused)
