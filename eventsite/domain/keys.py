"""Make and check API keys."""

from eventsite.models.key import ApiKey, hash_token

__all__ = ["ApiKey", "authenticate", "bearer_token", "create_key"]


def create_key(name: str, **fields: object) -> tuple[ApiKey, str]:
    """A new key, and its token."""
    key = ApiKey(name=name, **fields)
    token = key.issue_token()
    key.full_clean()
    key.save()
    return key, token


def authenticate(token: str) -> ApiKey | None:
    """The key that `token` belongs to, unless it is revoked."""
    return ApiKey.objects.filter(hash=hash_token(token), revoked=False).first()


def bearer_token(authorization: str) -> str:
    """The token in an Authorization header, or an empty string."""
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
