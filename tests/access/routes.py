from collections import defaultdict
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl

from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import resolve

from federation.accounts.services import tokens


class Rule(NamedTuple):
    method: str
    who: str
    path: str
    body: str = ""


def sections():
    tables = sorted(Path(__file__).parent.glob("routes*.txt"))
    blocks = [block for table in tables for block in table.read_text("utf-8").split("\n\n")[1:]]
    for heading, *lines in map(str.splitlines, blocks):
        rules = [Rule(*line.split()) for line in lines]
        yield (
            heading.strip("# "),
            [
                rule._replace(method=method)
                for rule in rules
                for method in (("GET", "POST") if rule.method == "FORM" else (rule.method,))
            ],
        )


TABLE = dict(sections())
RULES = [rule for rules in TABLE.values() for rule in rules]


def route_of(path):
    keys = defaultdict(lambda: "1", password_link="1/token")
    return resolve(path.partition("?")[0].format_map(keys)).route.replace("^", "")


class Person:
    def __init__(self, user=None, has_token=True):
        self.secret = tokens.create_token(user, "test") if user and has_token else "guessed"
        client = Client(raise_request_exception=False)
        if user:
            client.force_login(user)
        self.client, self.cookies = client, {name: cookie.value for name, cookie in client.cookies.items()}

    def ask(self, method, path, body):
        """Whatever it changes is undone."""
        self.client.cookies.clear()
        self.client.cookies.load(self.cookies)
        cache.clear()
        options = {"headers": {"Authorization": f"Bearer {self.secret}"}}
        if body.startswith("{"):
            options |= {"data": body, "content_type": "application/json"}
        elif method == "POST":
            fields = parse_qsl(body, keep_blank_values=True)
            options["data"] = {k: SimpleUploadedFile("a.csv", v.encode()) if k == "file" else v for k, v in fields}
        with transaction.atomic():
            response = getattr(self.client, method.lower())(path, **options)
            transaction.set_rollback(True)
        return response
