"""The files in docs/deploy, run as they are but for their paths, ports and host names."""

import re
import shlex
import subprocess
import sys
from base64 import b32decode
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
from django_otp.oath import totp

from tests.benchmark.servers import free_port, process
from tests.paths import ROOT
from tests.processes.installation import Installation, eventually
from tests.processes.visitor import Visitor
from tests.world import PASSWORD, players_file

pytestmark = pytest.mark.faults

NGINX = """
daemon off; pid nginx.pid; user {user}; events {{}}
http {{ client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi;
        scgi_temp_path scgi; access_log off; include nginx.conf; }}
"""


def install(folder, places):
    for source in (ROOT / "docs/deploy").iterdir():
        text = re.sub("|".join(map(re.escape, places)), lambda found: str(places[found[0]]), source.read_text())
        (folder / source.name).write_text(text)
    (folder / "main.conf").write_text(NGINX.format(user=f"{folder.owner()} {folder.group()}"))
    certificate = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=dengji"
    subprocess.run([*certificate.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=folder, check=True)


@pytest.mark.smoke
def test_a_new_federation_behind_nginx(tmp_path, postgresql, redis, mail_server):
    http, https, web, home = free_port(), free_port(), free_port(), tmp_path / "home"
    address, database = f"https://127.0.0.1:{https}", urlsplit(postgresql.url)
    places = {
        "/opt/dengji/bin": Path(sys.executable).parent,
        "/var/lib/dengji": home,
        "/etc/dengji.env": tmp_path / "dengji.env",
        "/etc/ssl/dengji": tmp_path,
        "/var/log/nginx": tmp_path,
        "https://ratings.example.org": address,
        "listen 80": f"listen 127.0.0.1:{http}",
        "listen 443": f"listen 127.0.0.1:{https}",
        "127.0.0.1:8000": f"127.0.0.1:{web}",
        "redis://127.0.0.1:6379/0": redis.url,
        "smtp+tls://user:password@mail.example.org:587": mail_server.url,
    }
    install(tmp_path, places)
    cluster = {"PGHOST": str(postgresql.folder), "PGPORT": str(database.port), "PGUSER": database.username}
    environment = Installation(home, **cluster, HOME=str(home), DENGJI_SCHEDULE_SECONDS="1").environment
    createdb = re.search("sudo -u postgres createdb (.*)", (ROOT / "docs/manual/install.md").read_text("utf-8"))[1]
    createdb = createdb.replace("--owner dengji", f"--owner {database.username}")
    subprocess.run([postgresql.programs / "createdb", *createdb.split()], env=environment, check=True)
    variables = dict(word.split("=", 1) for word in shlex.split((tmp_path / "dengji.env").read_text(), comments=True))

    def dengji(*args):
        return subprocess.check_output(["sh", tmp_path / "dengji", *args], env=environment, encoding="utf-8")

    dengji("migrate")
    (tmp_path / "players.csv").write_text(players_file(), "utf-8")
    dengji("import_players", tmp_path / "players.csv", "--list", "2024-01")
    mail_server.start()
    with ExitStack() as running:
        log = running.enter_context((tmp_path / "services.log").open("w"))
        services = [
            running.enter_context(
                process(
                    *shlex.split(re.search("ExecStart=(.*)", unit.read_text())[1]),
                    port=web if "web" in unit.name else None,
                    env=environment | variables,
                    cwd=home,
                    stderr=log,
                )
            )
            for unit in tmp_path.glob("*.service")
        ]
        running.enter_context(process("/usr/sbin/nginx", "-p", tmp_path, "-c", "main.conf", "-e", "stderr", port=https))
        visitor = Visitor(address)
        visitor.session.verify, visitor.session.headers["Origin"] = str(tmp_path / "fullchain.pem"), address
        assert eventually(lambda: visitor.get("/health/").ok)

        plain = visitor.session.get(f"http://127.0.0.1:{http}/lists/", allow_redirects=False)
        assert (plain.status_code, plain.headers["Location"]) == (301, "https://127.0.0.1/lists/")
        page = visitor.get("/players/00001/")
        assert "温柏川" in page.text and page.headers["Strict-Transport-Security"].startswith("max-age=31536000")
        assert visitor.get("/static/dengji/site.css").headers["Content-Encoding"] == "gzip"

        invitation = dengji("invite_administrator").strip().removeprefix(address)
        visitor.get(invitation)
        account = {"username": "first", "name": "首任", "email": "first@example.org"}
        step = visitor.post(invitation, **account, password1=PASSWORD, password2=PASSWORD)
        code = totp(b32decode(re.search(r"secret=(\w+)", step.text)[1]))
        assert "Recovery codes" in visitor.post("/accounts/two-factor/", code=f"{code:06}", password=PASSWORD).text
        assert all(cookie.secure for cookie in visitor.session.cookies)
        assert eventually(lambda: visitor.field("/desk/periods/2024-07/", "checksum"))
        visitor.sign_off("2024-07")
        assert eventually(lambda: "nightly-" in visitor.text("/desk/status/"))
        visitor.post("/accounts/password/", name="first")
        assert eventually(lambda: any("Set a new password" in subject for _to, subject in mail_server.received))
    assert [service.returncode for service in services] == [0, 0, 0]
    assert "2024-07" in dengji("verify")
    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert "GET 200" in logs and not re.search("127.0.0.1|00001|invitation|first|首任", logs)


def test_a_database_that_is_not_utf8_is_refused_at_the_start(tmp_path, postgresql):
    with psycopg.connect(postgresql.url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE plain ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0")
    site = Installation(tmp_path, DATABASE_URL=f"{postgresql.url.rpartition('/')[0]}/plain")
    for command in (["migrate"], ["serve", "--port", "0"]):
        done = site.run(*command)
        assert done.returncode == 1 and "--encoding UTF8" in done.stderr and "Traceback" not in done.stderr
