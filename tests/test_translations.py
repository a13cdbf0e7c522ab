"""Every text that the source marks for translation is in the Chinese catalogue."""

import ast
import io
import re

from babel.messages.pofile import read_po
from django.utils.translation import template

from federation.core.wording import WORDINGS
from tests.paths import ROOT

SOURCES = [path for app in ("federation", "ratings", "tournaments", "titles") for path in (ROOT / app).rglob("*.py")]
MARKERS = {"_", "gettext", "gettext_lazy", "gettext_noop", "pgettext", "pgettext_lazy"}
TEMPLATE_CALL = re.compile(r"""(?:\b_|gettext)\((?:u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(?:, )?)+\)""")


def literals_passed_to(names, code, position):
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names and node.args:
            literal = node.args[position]
            if isinstance(literal, ast.Constant):
                yield literal.value


def marked_texts():
    for path in SOURCES:
        yield from literals_passed_to(MARKERS, path.read_text("utf-8"), -1)
    for path in (ROOT / "templates").rglob("*.html"):
        for call in TEMPLATE_CALL.findall(template.templatize(path.read_text("utf-8"))):
            yield from literals_passed_to(MARKERS, call, -1)


def test_nothing_is_left_untranslated():
    messages = read_po(io.BytesIO((ROOT / "federation/locale/zh_Hans/LC_MESSAGES/django.po").read_bytes()))
    catalogue = [message for message in messages if message.id and message.string and not message.fuzzy]
    marked = set(marked_texts())
    assert len(marked) > 800
    assert marked - {message.id for message in catalogue} == set()
    placeholders = re.compile(r"%\(\w+\)s|%s|\{\w+\}")
    for message in catalogue:
        assert sorted(placeholders.findall(message.id)) == sorted(placeholders.findall(message.string)), message.id


def test_every_finding_has_its_wording():
    keys = {
        key for path in SOURCES for key in literals_passed_to({"error", "warning", "note"}, path.read_text("utf-8"), 0)
    }
    assert len(keys) > 80
    assert keys - WORDINGS.keys() == set()


def test_each_thing_has_one_term():
    """The glossary has the terms."""
    instead_of = {"报错": "纠错反馈", "报告错误": "纠错反馈", "昵称": "化名", "瑞士制": "积分编排制", "你": "您"}
    texts = [ROOT / "federation/locale/zh_Hans/LC_MESSAGES/django.po", *(ROOT / "docs/guides").glob("*.zh.md")]
    assert [(path.name, word) for path in texts for word in instead_of if word in path.read_text("utf-8")] == []
