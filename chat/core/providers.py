"""Presets for the usual providers of language models."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit


@dataclass(frozen=True, kw_only=True)
class Provider:
    title: str = ""
    address: str = ""
    recognised_by: str = ""
    api: str = "chat"
    context_tokens: int | None = None
    adjustments: Sequence[str] = ()

    @property
    def needs_own_address(self) -> bool:
        return "YOUR-" in self.address


PROVIDERS = {
    name: Provider(**preset)
    for name, preset in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items()
}


@lru_cache(maxsize=64)
def provider_at(address: str) -> Provider:
    host = urlsplit(address).netloc.lower()
    return next((each for each in PROVIDERS.values() if re.fullmatch(each.recognised_by, host)), Provider())
