from collections.abc import Iterable

from django.conf import settings
from django.template import Context, Engine
from django.utils import translation

from eventsite.models import Mail, SiteSettings


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def link_to(path: str) -> str:
    """Never from a request's Host, which whoever sends the request chooses."""
    return f"{settings.PUBLIC_URL or settings.SERVED_URL}{path}"


def post(name: str, recipients: Iterable[str], *, language: str | None = None, **values: object) -> None:
    """Write to each recipient alone. With no mail set up, to none.

    The language is the site's unless given, since whoever causes a mail is seldom its reader.
    """
    if not is_set_up():
        return
    with translation.override(language or settings.LANGUAGE_CODE):
        words = compose(name, **values)
    addresses = {address.casefold(): address for address in recipients if address}.values()
    Mail.objects.bulk_create(Mail(recipient=to, **words) for to in addresses)


def compose(name: str, **values: object) -> dict[str, str]:
    """The subject and body from `mail/NAME.txt`, whose first line is the subject."""
    values = {"site": SiteSettings.load().name, **values}
    # A value that stays on one line can pass neither for a header nor for a paragraph of the site's own.
    lines = {key: " ".join(value.split()) for key, value in values.items() if isinstance(value, str)}
    template = Engine.get_default().get_template(f"mail/{name}.txt")
    subject, _, body = template.render(Context({**values, **lines}, autoescape=False)).partition("\n")
    return {"subject": subject, "body": f"{body.strip()}\n"}
