import gzip
import socket

import pytest

from eventsite.lib.fetcher import FetchError, fetch, may_connect

LIMITS = {"seconds": 60, "max_bytes": 1000}
OK = (200, {}, b"ok")


def redirect(target, status=302):
    return status, {"Location": target}, b""


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "192.168.0.1", "100.64.0.1", "169.254.0.1", "224.0.0.1"),
        *("::1", "::", "fd00::1", "fe80::1", "fec0::1", "::ffff:10.0.0.1", "64:ff9b::7f00:1", "2002:a00:1::"),
    ],
)
def test_addresses_that_are_not_public_are_refused(address):
    assert not may_connect("a.test", address)


def test_the_operator_allows_by_name_address_or_network(settings):
    settings.PRIVATE_HOSTS_ALLOWED = ["Intranet.test", "10.0.0.0/24", "::1"]
    allowed = [("intranet.test", "10.9.9.9"), ("a.test", "10.0.0.7"), ("a.test", "::1"), ("a.test", "2a00::1")]
    assert all(may_connect(*pair) for pair in allowed)
    assert not may_connect("a.test", "10.0.1.7")


@pytest.mark.parametrize("host", ["127.0.0.1", "innocent.test"])
async def test_a_private_address_is_never_reached_directly_or_by_a_redirect(outside, host):
    outside.pages = {"/": redirect(outside.url("/secret", host)), "/secret": OK}
    for url in (outside.url("/secret", host), outside.url()):
        with pytest.raises(FetchError, match="private address"):
            await fetch(url, **LIMITS)
    assert [path for _method, path, _headers in outside.seen] == ["/"]


async def test_credentials_stay_with_their_origin(outside, settings):
    settings.PRIVATE_HOSTS_ALLOWED = ["127.0.0.1"]
    outside.pages = {
        "/": redirect("/near", 307),
        "/near": redirect(outside.url("/far", "other.test")),
        "/far": redirect(outside.url("/back")),
        "/back": OK,
    }
    response = await fetch(outside.url(), method="post", body=b"x", secret_headers={"X-Key": "k"}, **LIMITS)
    assert (response.status, response.body, response.url) == (200, b"ok", outside.url("/back"))
    sent = [(method, headers["X-Key"]) for method, _path, headers in outside.seen]
    assert sent == [("POST", "k"), ("POST", "k"), ("GET", None), ("GET", None)]
    with pytest.raises(FetchError, match="another site"):
        await fetch(outside.url(), same_origin=True, **LIMITS)


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (redirect("/"), "more than 5 times"),
        (redirect("ftp://feed.test/"), "Only http"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b"0" * 100_000)), "larger than 1,000 bytes"),
        ((200, {"Content-Length": "100"}, b"short"), "cut short"),
    ],
    ids=["loop", "scheme", "size", "short"],
)
async def test_an_answer_past_a_limit_is_an_error(outside, page, message):
    outside.pages = {"/": page}
    with pytest.raises(FetchError, match=message):
        await fetch(outside.url(), **LIMITS)


async def test_a_silent_server_is_given_up_on(settings):
    settings.PRIVATE_HOSTS_ALLOWED = ["127.0.0.1"]
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(FetchError, match="within"):
        await fetch(f"http://127.0.0.1:{silent.getsockname()[1]}/", seconds=0.05, max_bytes=1)
