from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from chat.models.rest import Parameter, RestApi, RestTool
from chat.tools.names import unused_name
from chat.tools.openapi.document import Document
from chat.tools.openapi.operations import Operation
from chat.tools.openapi.parameters import parameters_of
from chat.tools.openapi.parser import DocumentError
from chat.tools.openapi.replies import rows_and_total
from chat.tools.rest.paths import check_path, complete_parameters


@transaction.atomic
def import_operations(api: RestApi, document: Document, operations: Iterable[Operation]) -> list[RestTool]:
    """Make a tool of each. If one cannot be a tool, none is made."""
    names = set(api.tools.values_list("name", flat=True))
    tools = []
    for operation in operations:
        try:
            tools.append(_import(api, document, operation, unused_name(operation.name, names)))
        except DocumentError as error:
            raise DocumentError(f"{operation}: {error}") from None
        except ValidationError as error:
            raise DocumentError(f"{operation}: {' '.join(error.messages)}") from None
        names.add(tools[-1].name)
    return tools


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
