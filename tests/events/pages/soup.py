from bs4 import BeautifulSoup


def open_page(client, address="/events/", status=200):
    response = client.get(address, follow=True)
    assert response.status_code == status
    return BeautifulSoup(response.content, "html.parser")


def titles(page):
    return [each.text for each in page.select(".card h3")]


def chip(page, text):
    return next(each["href"] for each in page.select(".chip") if each.bdi.text == text)
