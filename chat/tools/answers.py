"""Staff's answers as a tool."""

from pydantic import BaseModel, ConfigDict, Field

from chat import answers
from chat.core.context import Context
from chat.core.tool import Arguments, Outcome, Tool, parameters_of
from chat.tools.links import links_in
from eventsite.lib.threads import in_database_thread


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    question: str = Field(min_length=1, max_length=4000, description="As the visitor asked it.")


async def _find(arguments: Arguments, context: Context) -> Outcome:
    found = await in_database_thread(answers.match)(arguments["question"])
    rows = [{"id": each.id, "question": each.question, "answer": each.answer} for each in found.possible]
    return Outcome({"answers": rows}, links_in(rows))


staff_answers = Tool(
    name="staff_answers",
    description="The staff's own answers that are nearest to a question about the organisation. Perhaps none fits.",
    parameters=parameters_of(Question),
    validate=lambda arguments: Question.model_validate(arguments).model_dump(),
    run=_find,
)
