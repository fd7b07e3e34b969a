import re
from dataclasses import dataclass
from typing import Any

from chat.models.rest import Method
from chat.models.validators import MAX_NAME_LENGTH
from chat.tools.openapi.document import Document, items, mapping, text
from chat.tools.openapi.parser import DocumentError
from chat.tools.openapi.schemas import description_of


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    content: dict[str, Any]
    shared: dict[str, Any]
    """What the document says of all operations on this path."""

    def __str__(self) -> str:
        return f"{self.method} {self.path}"

    @property
    def name(self) -> str:
        for name in (text(self.content.get("operationId")), f"{self.method.lower()} {self.path}"):
            if name := re.sub(r"[^A-Za-z0-9_-]+", "_", name).strip("_"):
                break
        return name[:MAX_NAME_LENGTH]

    @property
    def summary(self) -> str:
        return text(self.content.get("summary")) or description_of(self.content).partition("\n")[0]

    @property
    def description(self) -> str:
        summary, more = text(self.content.get("summary")), description_of(self.content)
        both = more if more.startswith(summary) else f"{summary}\n{more}".strip()
        return both or text(self.shared.get("summary")) or description_of(self.shared) or str(self)

    @property
    def parameters(self) -> list[Any]:
        return [*items(self.shared.get("parameters")), *items(self.content.get("parameters"))]


def operations_of(document: Document) -> list[Operation]:
    operations = []
    for path, given in document.content["paths"].items():
        try:
            shared = document.resolve(given)
        except DocumentError:
            continue  # Nothing is known of a path that is described in another file.
        operations += [
            Operation(method, path, mapping(shared[method.lower()]), shared)
            for method in Method.values
            if method.lower() in shared and path.startswith("/")
        ]
    return operations
