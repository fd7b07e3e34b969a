from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import AppDirectoriesFinder
from servestatic import ServeStaticASGI


def with_static_files(application: Any) -> ServeStaticASGI:
    """Serve each app's static files from where they are, so that nothing needs collecting."""
    server = ServeStaticASGI(application, autorefresh=settings.DEBUG, allow_unsafe_symlinks=True)
    for storage in reversed(AppDirectoriesFinder().storages.values()):  # The first app wins, as with templates.
        server.add_files(storage.location, prefix=settings.STATIC_URL)
    return server
