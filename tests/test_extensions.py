"""What the apps register by a dotted path is there, and the registries stand in no circle of imports."""

from importlib import import_module

import grimp
import pytest
from django.utils.module_loading import import_string

from federation import extensions
from federation.extensions import Hooks
from tests.paths import ROOT

PACKAGES = ("federation", "ratings", "tournaments", "titles")


def modules_with_hooks():
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        if "Hooks()" in path.read_text("utf-8"):
            yield import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))


def test_every_hook_resolves():
    registries = [each for module in modules_with_hooks() for each in vars(module).values() if isinstance(each, Hooks)]
    functions = [function for hooks in registries for function in hooks.all()]
    functions += map(import_string, [*extensions.job_handlers.values(), *extensions.sitemaps.values()])
    assert len(functions) > 60 and all(map(callable, functions))
    assert all(import_string(path).path_operations for path in extensions.api_routers)


@pytest.fixture(scope="module")
def imports():
    return grimp.build_graph(*PACKAGES, cache_dir=None)


@pytest.mark.parametrize("module", ["federation.extensions", "tournaments.extensions"])
def test_a_registry_imports_nothing_that_imports_it(imports, module):
    assert imports.find_upstream_modules(module) & imports.find_downstream_modules(module) == set()
