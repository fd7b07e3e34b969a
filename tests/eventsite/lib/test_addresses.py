from ipaddress import ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventsite.lib.addresses import apply_forwarded_headers, client_address


@pytest.fixture(autouse=True)
def proxies(settings):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]


def seen_as(peer, *forwarded):
    headers = [(b"x-forwarded-for", value.encode()) for value in forwarded] + [(b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": [peer, 1234], "headers": headers}
    apply_forwarded_headers(scope)
    return client_address(scope), scope["scheme"]


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("192.0.2.1", ["198.51.100.7"], ("192.0.2.1", "http")),
        ("10.0.0.1", ["198.51.100.7"], ("198.51.100.7", "https")),
        ("10.0.0.1", ["198.51.100.7, 10.0.0.2"], ("198.51.100.7", "https")),
        ("10.0.0.1", ["203.0.113.9", "198.51.100.7"], ("198.51.100.7", "https")),
        ("10.0.0.1", ["unknown"], ("10.0.0.1", "https")),
        ("10.0.0.1", [], ("10.0.0.1", "https")),
        ("::ffff:10.0.0.1", ["2001:db8:1:2:3:4:5:6"], ("2001:db8:1:2::/64", "https")),
        ("::ffff:192.0.2.1", [], ("192.0.2.1", "http")),
    ],
)
def test_only_trusted_proxies_are_believed(peer, forwarded, expected):
    assert seen_as(peer, *forwarded) == expected


@given(st.text() | st.ip_addresses().map(str))
def test_nothing_that_a_client_claims_changes_its_address(claim):
    assert seen_as("10.0.0.1", f"{claim}, 198.51.100.7")[0] == "198.51.100.7"
