import os
from ipaddress import ip_network

import pytest
from django.core import checks

from eventsite.lib.addresses import apply_forwarded_headers


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def request_from(peer, header=b"x-forwarded-for"):
    scope = {"type": "http", "client": [peer, 1], "headers": [(header, b"203.0.113.9")]}
    apply_forwarded_headers(scope)
    return scope["client"][0]


def deployment_warnings():
    found = checks.run_checks(tags=["security"], include_deployment_checks=True)
    return [str(warning) for warning in found if warning.id.startswith("eventsite.")]


def test_an_unlisted_proxy_is_named_but_not_believed(settings, caplog):
    assert [request_from("10.1.0.1") for _ in range(3)] == ["10.1.0.1"] * 3

    [logged], [warning] = caplog.messages, deployment_warnings()
    assert "add 10.1.0.1 to EVENTSITE_TRUSTED_PROXIES" in logged
    assert "add 10.1.0.1 to EVENTSITE_TRUSTED_PROXIES" in warning

    settings.TRUSTED_PROXIES = [ip_network("10.1.0.1")]
    assert (request_from("10.1.0.1"), deployment_warnings()) == ("203.0.113.9", [])


def test_a_proxy_that_has_gone_is_forgotten(tmp_path):
    request_from("10.1.0.2", b"x-real-ip")
    assert deployment_warnings()

    os.utime(tmp_path / "unlisted_proxy", (0, 0))
    assert not deployment_warnings()


@pytest.mark.parametrize(("peer", "header"), [("100.200.0.1", b"x-forwarded-for"), ("10.1.0.3", b"user-agent")])
def test_neither_a_stranger_nor_a_plain_client_is_taken_for_a_proxy(caplog, peer, header):
    request_from(peer, header)

    assert (caplog.messages, deployment_warnings()) == ([], [])


def test_an_https_address_implies_a_proxy(settings):
    settings.PUBLIC_URL = "https://events.example.org"

    [warning] = deployment_warnings()
    assert "EVENTSITE_TRUSTED_PROXIES" in warning
