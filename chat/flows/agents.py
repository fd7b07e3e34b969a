"""Each flow is an agent. These functions may use the database."""

from functools import partial

from chat.core.agent import Agent
from chat.flows import remote
from chat.flows.in_process import python_flows
from chat.flows.stored import new_flow_fields, outline_fields, workers_of
from chat.flows.turn import Runner, run_flow
from chat.models.flows import Flow
from chat.sdk.machine import take_turn


def find_flow(name: str) -> Agent | None:
    flow = Flow.objects.defer("outline").filter(name=name).first()
    runner: Runner
    if definition := python_flows.get(name):
        if not flow or flow.version != definition.outline.version:
            changed, new = outline_fields(definition.outline), new_flow_fields(name, definition.outline)
            flow, _created = Flow.objects.update_or_create(name=name, defaults=changed, create_defaults=new)
        runner = partial(take_turn, definition)
    elif flow:
        runner = partial(remote.take_turn, flow, workers_of(flow))
    else:
        return None
    return Agent(name=name, title=flow.title, public=flow.public, script=partial(run_flow, runner))


def flow_names() -> list[str]:
    return sorted({*python_flows, *Flow.objects.values_list("name", flat=True)})
