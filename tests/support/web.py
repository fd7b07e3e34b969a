"""HTTP to a running Site."""

import requests


def log_in(url, password, username="admin", session=None):
    """Returns the reply to the login form, and leaves the cookies in `session`."""
    session = session or requests.Session()
    form = {"username": username, "password": password, "next": "/admin/"}
    return submit(session, f"{url}/admin/login/", form)


def submit(session, url, form, **options):
    session.get(url)
    form = {**form, "csrfmiddlewaretoken": session.cookies["csrftoken"]}
    return session.post(url, form, headers={"Referer": url}, allow_redirects=False, **options)


def admin_session(site):
    session = requests.Session()
    assert log_in(site.url, site.admin_password, session=session).status_code == 302
    return session


def search(site, **parameters):
    response = requests.get(f"{site.url}/api/events/search", parameters)
    assert response.status_code == 200, response.text
    return response.json()


def events_csv(count, word="Concert"):
    rows = (f"{word} {number},2035-03-05 19:30,Leeds,GB\n" for number in range(count))
    return "title,start,city,country\n" + "".join(rows)
