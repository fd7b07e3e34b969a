"""Turn the operations of an OpenAPI 3.0 or 3.1 document into REST tools."""

from chat.tools.openapi.document import Document
from chat.tools.openapi.importer import import_operations, tool_of
from chat.tools.openapi.operations import Operation, operations_of
from chat.tools.openapi.parser import MAX_DOCUMENT_BYTES, DocumentError

__all__ = [
    "MAX_DOCUMENT_BYTES",
    "Document",
    "DocumentError",
    "Operation",
    "import_operations",
    "operations_of",
    "tool_of",
]
