import ast
from pathlib import Path

import pytest
from django.apps import apps

from federation.core import states
from federation.core.errors import RefusalError
from federation.core.features import FEATURES
from federation.core.states import StateMachine, move_all
from federation.jobs.models import Job

ROOT = Path(states.__file__).parents[2]
FIELDS = {"state", "sanction"}
MODELS = [model for model in apps.get_models() if FIELDS & {field.name for field in model._meta.fields}]
WRITERS = {"update", "create", "get_or_create", "update_or_create", "move_all", *(model.__name__ for model in MODELS)}


def assignments(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and node.attr in FIELDS:
            yield node.lineno
        elif isinstance(node, ast.Call):
            name = getattr(node.func, "attr", getattr(node.func, "id", ""))
            written = {each.arg for each in node.keywords} if name in WRITERS else set()
            if FIELDS & written or (name == "setattr" and getattr(node.args[1], "value", "") in FIELDS):
                yield node.lineno


@pytest.mark.parametrize(
    "line", ["a.state = 1", "a.b, a.sanction = 1, 2", "rows.update(state=1)", "Job(state=1)", "setattr(a, 'state', 1)"]
)
def test_the_search_finds_an_assignment(line):
    assert list(assignments(line)) == [1]


@pytest.mark.slow
def test_no_other_code_assigns_a_state():
    paths = [path for app in FEATURES for path in (ROOT / app).rglob("*.py") if "migrations" not in path.parts]
    assert len(paths) > 100
    assert [f"{path}:{line}" for path in paths for line in assignments(path.read_text("utf-8"))] == []


@pytest.mark.parametrize("model", MODELS)
def test_the_declared_moves_reach_every_state(model):
    assert issubclass(model, StateMachine)
    field = model._meta.get_field(model.STATE_FIELD)
    reached = {field.default}
    for _step in field.choices:
        reached |= {target for source in reached for target in model.MOVES.get(source, ())}
    assert reached == {value for value, _label in field.choices} >= set(model.MOVES)


def test_an_illegal_move_changes_nothing(db):
    done, failed = (Job.objects.create(kind="k", key=state, state=state) for state in ("done", "failed"))
    with pytest.raises(RefusalError):
        done.move_to("waiting")
    assert done.state == "done"
    assert move_all(Job.objects.filter(kind="k"), "waiting", attempts=3) == 1
    assert Job.objects.get(state="waiting", attempts=3) == failed
