import re

from babel.messages.pofile import read_po

from tests.paths import ROOT

PAGES = [*ROOT.glob("*.md"), *(page for page in (ROOT / "docs").rglob("*.md") if page.parent.name != "guides")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert len(PAGES) > 15 and broken == []


def test_the_guides_name_only_labels_and_pictures_that_exist():
    with (ROOT / "federation/locale/zh_Hans/LC_MESSAGES/django.po").open("rb") as file:
        catalogue = read_po(file)
    labels = {"en": {each.id for each in catalogue}, "zh": {each.string for each in catalogue}}
    for page in (ROOT / "docs/guides").glob("*.md"):
        text = page.read_text("utf-8")
        named = {" ".join(each.split()) for each in re.findall(r"\*\*(.*?)\*\*", text, re.DOTALL)}
        assert named - labels[page.suffixes[0][1:]] == set(), page.name
        assert all((page.parent / each).is_file() for each in re.findall(r"\]\((images/.*?)\)", text))
