import re

import requests

from tests.world import PASSWORD


class Visitor:
    """Uses a running site over HTTP, with cookies."""

    def __init__(self, address):
        self.address, self.session = address, requests.Session()
        self.session.trust_env = False

    def get(self, path):
        return self.session.get(self.address + path, timeout=60)

    def text(self, path):
        response = self.get(path)
        assert response.status_code == 200, path
        return response.text

    def post(self, path, **data):
        data["csrfmiddlewaretoken"] = self.session.cookies["csrftoken"]
        return self.session.post(self.address + path, data, timeout=60)

    def field(self, path, name):
        """The value that a page's form has for a field, or None."""
        found = re.search(f'name="{name}" value="([^"]*)"', self.text(path))
        return found and found[1]

    def is_connected(self):
        try:
            return self.get("/accounts/login/").ok
        except requests.ConnectionError:
            return False

    def log_in(self, username, code):
        step = self.post("/accounts/login/", username=username, password=PASSWORD)
        assert "/accounts/code/" in step.url
        assert self.post("/accounts/code/", code=code).url.endswith("/desk/")

    def approve(self, event):
        page = f"/desk/events/{event}/"
        done = self.post(f"{page}versions/1/approve/", acknowledged=self.field(page, "acknowledged"))
        assert "The report is approved." in done.text

    def sign_off(self, name):
        page = f"/desk/periods/{name}/"
        assert "Signed off." in self.post(f"{page}sign/", checksum=self.field(page, "checksum")).text
