from typing import Any

from federation.core.traditional import to_traditional
from federation.jobs.signals import argument_translators
from federation.register.queries.titles import all_titles


@argument_translators.register()
def name_the_title(arguments: dict[str, Any]) -> dict[str, Any]:
    """A notice stores a title's name in one language, and may be read in another."""
    for title in all_titles() if "title" in arguments else ():
        if arguments["title"] in (title.name_zh, title.name_en, to_traditional(title.name_zh)):
            return {"title": str(title)}
    return {}
