"""An API's credentials: how they are sent, and how they are taken out of a reply that repeats them."""

import re
from base64 import b64encode
from collections.abc import Iterable
from typing import Any

import orjson

from chat.models.rest import Credential
from eventsite.lib.logs import HIDDEN

ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", " ": r"\+"}


class Credentials:
    def __init__(self, credentials: Iterable[Credential]) -> None:
        self.headers: dict[str, str] = {}
        self.query: dict[str, str] = {}
        secrets = set()
        for credential in credentials:
            name, secret = credential.name, credential.secret
            secrets.add(secret)
            if credential.kind == Credential.Kind.QUERY:
                self.query[name] = secret
            elif credential.kind == Credential.Kind.BASIC:
                encoded = b64encode((f"{name}:{secret}" if name else f"{secret}:").encode()).decode()
                self.headers["Authorization"] = f"Basic {encoded}"
                secrets.add(encoded.rstrip("="))
            else:
                is_bearer = credential.kind == Credential.Kind.BEARER
                token = re.sub(r"(?i)^(bearer|token|basic|api-?key|key) +", "", secret)
                self.headers["Authorization" if is_bearer else name] = f"Bearer {token}" if is_bearer else secret
                secrets.add(token)
        spellings = ("".join(map(_spellings, secret)) for secret in sorted(secrets, key=len, reverse=True))
        self._pattern = re.compile("|".join(filter(None, spellings)) or "(?!)")

    def hide_in_text(self, text: str) -> str:
        return self._pattern.sub(HIDDEN, text)

    def hide(self, value: Any) -> Any:
        """A JSON value without the secrets."""
        if not (self.headers or self.query) or not self._pattern.search(orjson.dumps(value).decode()):
            return value
        if isinstance(value, dict):
            return {self.hide_in_text(name): self.hide(part) for name, part in value.items()}
        return list(map(self.hide, value)) if isinstance(value, list) else self.hide_in_text(str(value))


def _spellings(character: str) -> str:
    """A pattern for a character as it is, or escaped for JSON, an address or HTML, perhaps more than once."""
    if character.isalnum():
        return character
    code = ord(character)
    escaped = [rf"%(?:25){{0,2}}{code:02x}", rf"\\{{1,4}}u{code:04x}", rf"&#(?:0?{code}|x{code:x});"]
    return f"(?i:{'|'.join([*escaped, *filter(None, [ENTITIES.get(character)])])}|\\\\{{0,7}}{re.escape(character)})"
