"""No container engine runs the files, so they are held to the systemd units, which the fault tests do run."""

import json
import re
import tomllib

from tests.paths import ROOT


def text(path):
    return (ROOT / path).read_text("utf-8")


def command_of(unit):
    return re.search(r"ExecStart=/opt/dengji/bin/(.*)", text(f"docs/deploy/dengji-{unit}.service"))[1]


def test_the_containers_run_the_units_commands():
    compose, default = text("docs/container/compose.yaml"), re.search(r"CMD (.*)", text("docs/container/Dockerfile"))[1]
    assert " ".join(json.loads(default)) == command_of("web").replace("127.0.0.1", "0.0.0.0")
    assert {command_of("worker"), command_of("beat")} <= set(re.findall(r"command: (.*)", compose))
    assert re.search(r"sed s/(.*?)/", compose)[1] in text("docs/deploy/nginx.conf")


def test_the_image_is_given_every_package():
    packages = tomllib.loads(text("pyproject.toml"))["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert set(packages) <= set(re.findall(r"!(.*)", text("docs/container/Dockerfile.dockerignore")))
