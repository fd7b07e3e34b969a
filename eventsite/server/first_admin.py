import secrets

from django.contrib.auth.models import User
from django.db.models import Q

FIRST_ADMIN = "admin"


def create_first_admin() -> str | None:
    """Make an admin if the site has none, and return the password."""
    if User.objects.filter(Q(is_superuser=True) | Q(username=FIRST_ADMIN)).exists():
        return None
    password = secrets.token_hex(10)
    User.objects.create_superuser(FIRST_ADMIN, password=password)
    return password
