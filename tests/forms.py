"""Reads a page's forms, so that a test posts what a browser would."""

from dataclasses import dataclass
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser


@dataclass
class PageForm:
    client: object
    action: str
    node: object

    @property
    def controls(self):
        found = self.node.css("input[name], select[name], textarea[name]")
        if self.node.id:
            found += self.node.parser.css(f"[name][form={self.node.id}]")
        return [each for each in found if "disabled" not in each.attributes]

    def values(self):
        """As the page opened."""
        values = {}
        for control in self.controls:
            attributes, kind = control.attributes, control.attributes.get("type")
            if control.tag == "select":
                option = control.css_first("option[selected]") or control.css_first("option")
                value = option and (option.attributes.get("value", option.text()) or "")
            elif control.tag == "textarea":
                value = control.text().removeprefix("\n").replace("\n", "\r\n")
            elif kind in ("checkbox", "radio"):
                value = attributes.get("value", "on") if "checked" in attributes else None
            else:
                value = None if kind == "file" else attributes.get("value") or ""
            if value is not None:
                values.setdefault(attributes["name"], []).append(value)
        return values

    def post(self, **typed):
        """None unticks a box."""
        return self.client.post(self.action, {k: v for k, v in (self.values() | typed).items() if v is not None})


def forms_on(client, path):
    response = client.get(path)
    if response.status_code != 200 or "html" not in response["Content-Type"]:
        return []
    found = LexborHTMLParser(response.text).css("main form[method=post]")
    return [
        PageForm(client, urljoin(path, form.attributes.get("action") or "").partition("#")[0], form) for form in found
    ]


def form_on(client, path, action=None):
    return next(form for form in forms_on(client, path) if form.action == (action or path))


def save_table(client, path, fields):
    """This previews a dated table, and saves what the preview's page holds."""
    preview = client.post(path, fields)
    confirmed = {
        **fields,
        "file": "",
        "lines": preview.context["form"]["lines"].value(),
        "save": preview.context["seen"],
    }
    response = client.post(path, confirmed)
    assert response.status_code == 302
    return response
