from django.conf import settings
from django.http import HttpRequest


def base_url(request: HttpRequest) -> str:
    """The site's address as visitors know it, with no trailing slash."""
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
