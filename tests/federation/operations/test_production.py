"""What must hold once the site is on the internet."""

import logging
import sys
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from federation.accounts.services import accounts
from federation.jobs import services as jobs
from federation.operations.hosting.logs import ImpersonalFormatter
from tests.processes.installation import Installation


@pytest.mark.slow
def test_check_deploy_is_clean_with_an_https_address(tmp_path):
    site = Installation(tmp_path, DENGJI_URL="https://ratings.example.org")
    assert "no issues (0 silenced)" in site.output("check", "--deploy", "--fail-level", "WARNING")


@pytest.mark.parametrize("path", ["/", "/absent/", "/api/v1/docs", "/accounts/login/"])
def test_the_content_security_policy_allows_only_this_sites_files(world, client, path):
    assert set(client.get(path)["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    }


def test_a_form_from_another_site_is_refused(world):
    client = Client(enforce_csrf_checks=True)
    client.force_login(world.admin)
    assert client.post(f"/desk/accounts/{world.chief.pk}/active/", {"active": "0"}).status_code == 403


def test_a_server_error_is_logged_by_route_without_the_address_or_the_errors_text(world, monkeypatch, caplog):
    def fail(token):
        raise ValueError(f"{token} of {world.chief.email}")

    monkeypatch.setattr(accounts, "find_invitation", fail)
    assert Client(raise_request_exception=False).get("/accounts/invitation/s3cret/?q=温柏川").status_code == 500
    log = ImpersonalFormatter().format(caplog.records[-1])
    assert "500 GET /accounts/invitation/<str:token>/" in log and "in fail" in log and "ValueError" in log
    assert [word for word in ("s3cret", "温柏川", "%E6", "chief@", "127.0.0.1") if word in log] == []


def test_a_librarys_log_of_an_error_leaves_out_its_text_and_its_causes():
    name = "温柏川"
    try:
        raise RuntimeError(name) from KeyError(name)
    except RuntimeError:
        record = logging.LogRecord("celery.app.trace", logging.ERROR, "", 0, "Raised %s", (name,), sys.exc_info())
    log = ImpersonalFormatter().format(record)
    assert "RuntimeError" in log and "KeyError" in log and name not in log


def test_health_follows_the_schedule(world, client, time_machine):
    def health():
        response = client.get("/health/")
        return response.status_code, *(response.json()[part] for part in ("database", "broker", "schedule"))

    assert health() == (503, "ok", "none", "late")
    jobs.run_schedule()
    assert health() == (200, "ok", "none", "ok") and client.get("/health/").json()["last_scheduled_run"]
    time_machine.move_to(timezone.now() + timedelta(minutes=6))
    assert health() == (503, "ok", "none", "late")
