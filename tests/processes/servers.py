"""Private servers on loopback that a test can stop and start."""

import os
import subprocess
from contextlib import ExitStack
from email import message_from_bytes, policy
from pathlib import Path

import psycopg
import redis
from aiosmtpd.controller import Controller

from tests.benchmark.servers import free_port, process


class PostgreSQL:
    def __init__(self, folder, url):
        self.folder, self.url, self.databases = folder, url, 0
        self.programs = Path((folder / "postmaster.opts").read_text().split()[0]).parent

    def new_database(self, like=None):
        self.databases += 1
        name, template = f"site{self.databases}", like.rpartition("/")[2] if like else "template0"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self.url.rpartition('/')[0]}/{name}"

    def _control(self, *args):
        owner = self.folder.owner() if os.geteuid() == 0 else None
        command = [self.programs / "pg_ctl", "--wait", "-D", self.folder, "-l", self.folder / "log", *args]
        subprocess.run(command, user=owner, cwd="/", check=True, capture_output=True)

    def crash(self):
        self._control("-m", "immediate", "stop")

    def start(self):
        self._control("restart")  # which keeps the earlier options


class Redis:
    def __init__(self, folder):
        self.folder, self.port, self.running = folder, free_port(), ExitStack()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def start(self):
        command = ("redis-server", "--bind", "127.0.0.1", "--port", self.port, "--save", "", "--dir", self.folder)
        self.running.enter_context(process(*command, port=self.port))

    def stop(self):
        self.running.close()


class MailServer:
    def __init__(self):
        self.port, self.received, self.running = free_port(), [], ExitStack()
        self.url = f"smtp://127.0.0.1:{self.port}"

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.received.append((*envelope.rcpt_tos, str(message["Subject"])))
        return "250 OK"

    def start(self):
        controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost")
        controller.start()
        self.running.callback(controller.stop)

    def stop(self):
        self.running.close()
