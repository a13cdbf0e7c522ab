"""Walks routes.txt with everyone."""

import re
from collections import defaultdict
from datetime import UTC, datetime, time

import pytest
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from federation.accounts.services import accounts
from federation.jobs.models import ScheduledRun
from federation.web.api.root import api
from tests.access import cast
from tests.access.routes import RULES, Person, route_of

INLINE_CODE = re.compile(r"""<script(?![^>]*(src=|application/(ld\+)?json))|<style|<[^<>]*\s(style|on[a-z]+)=["']""")
SECOND_STEP = "/accounts/code/"
PARTS = 6  # so that the test processes can share the walk


def routes(patterns, prefix=""):
    for pattern in patterns:
        path = prefix + str(pattern.pattern).replace("^", "")
        yield from routes(pattern.url_patterns, path) if isinstance(pattern, URLResolver) else [path]


def test_the_table_has_every_route_and_every_operation_of_the_api():
    assert set(routes(get_resolver().url_patterns)) - {route_of(rule.path) for rule in RULES} == set()
    operations = {
        (method.upper(), route_of(path))
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method in methods
    }
    assert operations - {(rule.method, route_of(rule.path)) for rule in RULES} == set()


def is_kept_out(response):
    to_log_in = response.get("Location", "").startswith(("/accounts/login/", SECOND_STEP))
    return to_log_in or response.status_code in (401, 403, 404, 405)


def faults_in(response):
    if response.status_code >= 500:
        yield repr(response.exc_info and response.exc_info[1])
    if "default-src 'self'" not in response["Content-Security-Policy"]:
        yield "no content security policy"
    is_shown = not response.get("Content-Disposition", "").startswith("attachment")
    if is_shown and re.search("html|xml", response.get("Content-Type", "")):
        if cast.MARKUP in response.text:
            yield "a user's text became markup"
        if INLINE_CODE.search(response.text):
            yield "inline code, which the policy blocks"


@pytest.mark.slow
@pytest.mark.parametrize("part", range(PARTS))
def test_everyone_is_let_in_or_kept_out_as_the_table_says(world, time_machine, part):
    time_machine.move_to(datetime.combine(cast.TODAY, time(4), UTC))
    users = cast.people(world)
    people = {name: Person(user, has_token=name != "no_code") for name, user in users.items()} | {"visitor": Person()}
    keys = cast.objects(world, users)
    accounts.set_active(world.admin, users["disabled"], False)
    ScheduledRun.objects.create(at=timezone.now())
    groups = cast.GROUPS | {"anyone": set(people), "accounts": set(users) - {"disabled", "no_code"}}

    def let_in(rule):
        return {name for word in rule.who.split(",") for name in groups.get(word, [word])}

    faults = defaultdict(list)
    for rule in RULES[part::PARTS]:
        path, expected = rule.path.format_map(keys), let_in(rule)
        siblings = [other for other in RULES if other.path == rule.path]
        outsiders = people.keys() - {name for other in siblings for name in let_in(other)}
        unlisted = {"GET", "POST"} - {other.method for other in siblings}
        assert expected <= people.keys(), rule
        for name, person in people.items():
            response = person.ask(rule.method, path, rule.body)
            # Until the code is given, even public pages lead to the second step.
            is_exempt = name == "no_code" and (rule.who == "anyone" or path == SECOND_STEP)
            if is_kept_out(response) == (name in expected) and not is_exempt:
                faults[f"{rule.method} {rule.path}: {response.status_code}"].append(name)
            for fault in faults_in(response):
                faults[f"{rule.method} {rule.path}: {fault}"].append(name)
            for method in unlisted if name in outsiders else ():
                if not is_kept_out(person.ask(method, path, "")):
                    faults[f"{method} {rule.path}: not in the table, but let in"].append(name)
    assert not faults, "\n".join(f"{what} for {', '.join(names)}" for what, names in faults.items())
