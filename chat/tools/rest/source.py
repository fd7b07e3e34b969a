import asyncio

from chat.core.tool import Arguments, ToolError
from chat.models.rest import RestTool
from chat.tools.rest.call import Call, content_of
from chat.tools.rest.credentials import Credentials
from chat.tools.rest.endpoint import Endpoint
from chat.tools.rest.rows import Found, find_rows

LARGE_REPLY_BYTES = 100_000


class Source:
    """A stored tool's endpoint, from arguments to rows. Only making one uses the database."""

    def __init__(self, tool: RestTool) -> None:
        self.tool = tool
        self.credentials = Credentials(tool.api.credentials.all())
        self.endpoint = Endpoint(tool, self.credentials)

    async def find(self, arguments: Arguments, most_rows: int, calls: list[Call]) -> Found:
        if not self.tool.api.allows(self.tool.method):
            raise ToolError(f"The admin has not allowed {self.tool.method} requests to this API.")
        call = Call(self.endpoint.request(arguments), self.credentials)
        calls.append(call)
        response = await call.send()

        def read() -> Found:
            return find_rows(self.tool, content_of(response, self.credentials), self.credentials, most_rows)

        return await asyncio.to_thread(read) if len(response.body) > LARGE_REPLY_BYTES else read()
