"""Mail servers, proxies and ports, as they really behave."""

import runpy
import smtplib
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_network

import environ
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.utils import translation

from federation.jobs import notices
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.operations.hosting.service_urls import mail_settings, service_url


@pytest.mark.parametrize(
    ("url", "from_the_start", "starttls"),
    [
        ("smtps://mail.example.org:465", True, False),
        ("smtp+ssl://mail.example.org:465", True, False),
        ("smtp+tls://mail.example.org:587", False, True),
        ("smtps://mail.example.org:587", False, True),
    ],
)
def test_port_465_is_encrypted_from_the_start(url, from_the_start, starttls):
    found = mail_settings(url)
    assert (found.get("EMAIL_USE_SSL", False), found.get("EMAIL_USE_TLS", False)) == (from_the_start, starttls)


@pytest.mark.parametrize(("typed", "password"), [("a#b", "a#b"), ("12#b@c", "12#b@c"), ("a%23b%2F", "a#b/")])
def test_a_password_may_hold_a_hash(typed, password):
    mail = mail_settings(f"smtp+tls://me@example.org:{typed}@mail.example.org:587")
    assert [mail[f"EMAIL_HOST{part}"] for part in ("", "_USER", "_PASSWORD")] == [
        "mail.example.org",
        "me@example.org",
        password,
    ]
    assert environ.Env.db_url_config(service_url(f"postgres://me:{typed}@localhost/dengji"))["PASSWORD"] == password


def test_an_unreadable_mail_address_is_explained_without_its_password():
    with pytest.raises(ImproperlyConfigured, match="%2F") as raised:
        mail_settings("smtp+tls://me:secret/x@mail.example.org:587")
    assert "secret" not in str(raised.value) and raised.value.__suppress_context__


@pytest.mark.parametrize(
    ("fault", "state"),
    [
        (smtplib.SMTPDataError(554, b"Spam"), "failed"),
        (smtplib.SMTPSenderRefused(553, b"Not yours", "dengji@localhost"), "failed"),
        (smtplib.SMTPAuthenticationError(535, b"Wrong password"), "failed"),
        (smtplib.SMTPRecipientsRefused({"chief@example.org": (550, b"Unknown")}), "failed"),
        (smtplib.SMTPNotSupportedError(), "failed"),
        (smtplib.SMTPDataError(451, b"Later"), "waiting"),
        (smtplib.SMTPRecipientsRefused({"chief@example.org": (450, b"Later")}), "waiting"),
        (ConnectionRefusedError(), "waiting"),
    ],
)
def test_only_a_passing_refusal_of_mail_is_tried_again(world, settings, monkeypatch, fault, state):
    def refuse(*args):
        raise fault

    settings.MAIL_IS_SET_UP = True
    monkeypatch.setattr("federation.site.mail.send_mail", refuse)
    notices.notify([world.chief], "Saved.", "/desk/")
    jobs.run(Job.objects.get(kind="mail-notice").pk)
    assert Job.objects.get(kind="mail-notice").state == state


def test_a_proxy_on_another_machine_is_believed_once_it_is_named(world, client, settings):
    def through(proxy, scheme="https"):
        headers = {"X-Forwarded-Proto": scheme, "X-Forwarded-For": "203.0.113.9, 198.51.100.7"}
        return client.get("/accounts/login/", REMOTE_ADDR=proxy, headers=headers)

    settings.SECURE_SSL_REDIRECT, settings.TRUSTED_PROXIES = True, [ip_network("192.0.2.0/29")]
    for proxy in ("192.0.2.1", "::ffff:192.0.2.1", "127.0.0.1"):
        page = through(proxy)
        assert (page.status_code, page.wsgi_request.META["REMOTE_ADDR"]) == (200, "198.51.100.7")
    assert through("192.0.2.1", "http").status_code == 301
    stranger = through("192.0.2.99")
    assert stranger.status_code == 400 and "DENGJI_PROXIES" in stranger.text


def test_serve_refuses_a_port_that_is_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CommandError, match="Choose another"):
        call_command("serve", port=taken.getsockname()[1])


def test_each_of_the_servers_threads_keeps_its_own_language():
    runpy.run_module("federation.wsgi")
    both_chose = threading.Barrier(2)

    def translate(language):
        with translation.override(language):
            both_chose.wait()
            word = translation.gettext("Round")
            both_chose.wait()
        return word

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(translate, ["en", "zh-hans"])) == ["Round", "轮次"]
