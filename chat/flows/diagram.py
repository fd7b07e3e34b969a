"""Lay a flow out as a column of states. Each transition has a lane of its own, so no shape of flow can tangle it."""

from dataclasses import dataclass

from chat.sdk.outline import Outline

BOX_WIDTH = 240
BOX_HEIGHT = 44
GAP = 28
LANE = 30
PORT = 12


@dataclass(frozen=True)
class Box:
    state: str | None
    """None stands for every state."""
    y: int
    height: int


@dataclass(frozen=True)
class Arrow:
    number: int
    path: str
    label_x: int
    label_y: int


@dataclass(frozen=True)
class Diagram:
    boxes: list[Box]
    arrows: list[Arrow]
    left: int
    width: int
    height: int
    box_width: int = BOX_WIDTH


def lay_out(outline: Outline) -> Diagram:
    names: list[str | None] = [state.name for state in sorted(outline.states, key=lambda state: not state.initial)]
    names += [None] if any(each.source is None for each in outline.transitions) else []
    row = {name: index for index, name in enumerate(names)}
    edges = [(number, row[each.source], row[each.dest]) for number, each in enumerate(outline.transitions, 1)]
    edges.sort(key=lambda edge: abs(edge[1] - edge[2]))

    # Arrows that go down run on the right, and those that go up on the left.
    ports: dict[tuple[int, bool], list[tuple[int, str]]] = {
        (r, side): [] for r in row.values() for side in (True, False)
    }
    for number, start, end in edges:
        ports[start, start <= end].append((number, "start"))
        ports[end, start <= end].append((number, "end"))

    y_of: dict[tuple[int, str], int] = {}
    boxes, top = [], 2
    for index, name in enumerate(names):
        height = max(BOX_HEIGHT, 2 * PORT * max(len(ports[index, side]) for side in (True, False)))
        boxes.append(Box(name, top, height))
        for on_side in (ports[index, True], ports[index, False]):
            y_of |= {port: top + height * (2 * place + 1) // (2 * len(on_side)) for place, port in enumerate(on_side)}
        top += height + GAP

    arrows = []
    lanes: dict[bool, list[list[tuple[int, int]]]] = {True: [], False: []}
    for number, start, end in edges:
        from_y, to_y, on_right = y_of[number, "start"], y_of[number, "end"], start <= end
        reach = LANE * _take_lane(lanes[on_right], min(from_y, to_y), max(from_y, to_y))
        side_x, lane_x = (BOX_WIDTH, BOX_WIDTH + reach) if on_right else (0, -reach)
        arrows.append(Arrow(number, f"M{side_x} {from_y}H{lane_x}V{to_y}H{side_x}", lane_x, (from_y + to_y) // 2))
    left, right = (LANE * len(lanes[side]) + PORT for side in (False, True))
    return Diagram(boxes, arrows, -left, left + BOX_WIDTH + right, top - GAP + 2)


def _take_lane(lanes: list[list[tuple[int, int]]], top: int, bottom: int) -> int:
    """The nearest that is free between the two heights, counting from 1."""
    for number, taken in enumerate(lanes, 1):
        if all(bottom < other_top or top > other_bottom for other_top, other_bottom in taken):
            taken.append((top, bottom))
            return number
    lanes.append([(top, bottom)])
    return len(lanes)
