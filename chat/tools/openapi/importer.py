import re
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from chat.models.rest import Method, Parameter, RestApi, RestTool
from chat.tools.names import unused_name
from chat.tools.openapi.document import Document
from chat.tools.openapi.operations import Operation
from chat.tools.openapi.parameters import media_type_of, parameters_of
from chat.tools.openapi.parser import DocumentError
from chat.tools.openapi.replies import rows_and_total
from chat.tools.rest.paths import check_path, complete_parameters


@transaction.atomic
def import_operations(api: RestApi, document: Document, operations: Iterable[Operation]) -> list[RestTool]:
    """The tool of each, which is made if there is none yet. If one cannot be a tool, none is made."""
    present = list(api.tools.all())
    names = {tool.name for tool in present}
    tools = []
    for operation in operations:
        try:
            name = unused_name(operation.name, names)
            tools.append(tool_of(operation, present) or _import(api, document, operation, name))
        except DocumentError as error:
            raise DocumentError(f"{operation}: {error}") from None
        except ValidationError as error:
            raise DocumentError(f"{operation}: {' '.join(error.messages)}") from None
        names.add(tools[-1].name)
    return tools


def tool_of(operation: Operation, tools: Iterable[RestTool]) -> RestTool | None:
    """Some documents tell the operations on one path apart by a query or fragment, of which a tool keeps no trace."""
    path = re.split("[?#]", operation.path)[0]
    alike = [tool for tool in tools if (tool.method, tool.path) == (operation.method, path)]
    named = [tool for tool in alike if tool.name == operation.name]
    return next(iter(named or (alike if path == operation.path else ())), None)


def _import(api: RestApi, document: Document, operation: Operation, name: str) -> RestTool:
    server = document.server_of(operation.content) or document.server_of(operation.shared)
    if server not in ("", document.address, api.base_url.rstrip("/")):
        raise DocumentError(_("It is served from %s. Add that as an API of its own.") % server)
    rows, total = rows_and_total(document, operation)
    tool = RestTool(
        api=api,
        name=name,
        description=operation.description,
        method=operation.method,
        path=operation.path.partition("#")[0],
        media_type="" if operation.method == Method.GET else media_type_of(document, operation),
        rows=rows,
        total=total,
    )
    tool.clean_fields(exclude=["api"])
    tool.clean()
    check_path(tool.path)
    tool.save()
    parameters = parameters_of(document, operation)
    for parameter in parameters:
        parameter.tool = tool
        parameter.clean_fields(exclude=["tool"])
    Parameter.objects.bulk_create(parameters)
    complete_parameters(tool)
    return tool
