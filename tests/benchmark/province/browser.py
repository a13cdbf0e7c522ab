"""A client that behaves as a browser does. It answers like Django's test client, so `tests.forms` can use it."""

import http.client
import json
import time
from dataclasses import dataclass
from http.cookies import SimpleCookie
from types import SimpleNamespace
from urllib.parse import quote, urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from selectolax.lexbor import LexborHTMLParser

from tests.benchmark.load import FORM, logged_in
from tests.forms import form_on

LONGEST_WAIT_SECONDS = 180


@dataclass
class Answer:
    path: str
    status_code: int
    headers: http.client.HTTPMessage
    content: bytes
    seconds: float

    def __getitem__(self, header):
        return self.headers[header]

    @property
    def text(self):
        return self.content.decode()

    def css(self, selector):
        return LexborHTMLParser(self.text).css(selector)


class Browser:
    def __init__(self, port, user=None):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=LONGEST_WAIT_SECONDS)
        self.cookies, self.files = SimpleCookie(logged_in(user)["Cookie"] if user else ""), set()

    def send(self, path, body=None, headers=None):
        """The connection is kept. If the server has closed it meanwhile, the request goes again on a new one."""
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items() if each.value)
        headers, began = {"Accept-Language": "zh-CN", "Cookie": cookies} | (headers or {}), time.perf_counter()
        for is_reused in [True, False] if self.connection.sock else [False]:
            try:
                self.connection.request("GET" if body is None else "POST", quote(path, "/?&=%"), body, headers)
                response = self.connection.getresponse()
                break
            except OSError as fault:
                self.connection.close()
                if not (is_reused and isinstance(fault, ConnectionError)):
                    raise
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        return Answer(path, response.status, response.headers, response.read(), time.perf_counter() - began)

    def get(self, path):
        return self._followed(self.send(path))

    def post(self, path, fields):
        if any(hasattr(value, "read") for value in fields.values()):
            body, headers = encode_multipart(BOUNDARY, fields), {"Content-Type": MULTIPART_CONTENT}
        else:
            body, headers = urlencode(fields, doseq=True), FORM
        return self._followed(self.send(path, body, headers))

    def _followed(self, answer):
        """An answer's time includes its redirects."""
        while answer.status_code == 302:
            seconds, answer = answer.seconds, self.send(answer["Location"].partition("#")[0])
            answer.seconds += seconds
        assert answer.status_code == 200, (answer.path, answer.status_code, answer.text[-2000:])
        return answer

    def visit(self, path):
        """It also fetches the styles and scripts that it hasn't got."""
        page = self.get(path)
        linked = {
            each.attributes.get("src") or each.attributes["href"]
            for each in page.css("link[rel=stylesheet], script[src]")
        }
        page.seconds += sum(self.get(file).seconds for file in linked - self.files)
        self.files |= linked
        return page

    def form_on(self, page):
        """It fills in the page that it has, and doesn't fetch it again."""
        return form_on(SimpleNamespace(get=lambda _path: page, post=self.post), page.path)

    def tap(self, boards_url, board, was, outcome):
        """It enters a result as taps.js does."""
        body = urlencode({"board": board, "tap": f"outcome|{was}|{outcome}"})
        answer = self.send(f"{boards_url}?json", body, FORM | {"X-CSRFToken": self.cookies["csrftoken"].value})
        assert answer.status_code == 200 and "refusal" not in json.loads(answer.content), answer.text[-2000:]
        return answer.seconds
