"""Follows links as a reader would, to the first page of each kind."""

import re
from html import unescape
from typing import NamedTuple
from urllib.parse import urlsplit

from django.test import Client
from django.urls import resolve
from selectolax.lexbor import LexborHTMLParser

LINK = re.compile(r'(?:href="|<loc>)(?:https?://testserver)?([/?][^"#<]*)')
NOT_FOLLOWED = re.compile(r"/(static|language|api|manual)/|.*\.(pdf|xlsx)$")
# These queries make another kind of page. The others only sort, filter or turn a page.
VIEWS = re.compile("export=csv|(kind|show)=[a-z]+")


class Page(NamedTuple):
    url: str
    text: str
    links: list[str]


def read(response):
    """The answer is the markup and its words, without the messages and histories that tell what once happened."""
    if not re.search("text/|[/+]xml", response["Content-Type"]):
        return "", ""
    body = response.getvalue().decode()
    if "html" not in response["Content-Type"]:
        return body, body
    page = LexborHTMLParser(body)
    for node in page.css("script, style, template, .timeline"):
        node.decompose()
    hints = [
        node.attributes[name] or ""
        for name in ("content", "placeholder", "aria-label")
        for node in page.css(f"[{name}]")
    ]
    return page.html, " ".join([page.text(separator=" "), *hints])


class Crawler:
    def __init__(self, opens, language="zh-CN"):
        self.opens, self.language, self.seen = opens, language, set()

    def pages(self, user, start):
        """A kind of page that an earlier reader has opened is passed over."""
        client, waiting = Client(headers={"accept-language": self.language}), list(filter(self.opens, start))
        if user:
            client.force_login(user)
        for url in waiting:
            if (response := client.get(url, follow=True)).status_code != 200:
                continue
            markup, text = read(response)
            parts = (urlsplit(unescape(link)) for link in LINK.findall(markup))
            links = dict.fromkeys((each.path or urlsplit(url).path, each.query) for each in parts)
            links = [(path, query) for path, query in links if not NOT_FOLLOWED.match(path)]
            yield Page(url, text, [path for path, _query in links])
            for path, query in links:
                view = f"?{query}" if VIEWS.fullmatch(query) else ""
                match = resolve(path)
                names = [value for name, value in match.kwargs.items() if name in ("kind", "name", "section")]
                if (kind := (match.route, view, *names)) not in self.seen and self.opens(path):
                    self.seen.add(kind)
                    waiting.append(path + view)
