from datetime import datetime
from zoneinfo import ZoneInfo

from chat import builtin
from chat.core.context import Context
from chat.core.messages import Reply, ToolCall, tool_message

# A Wednesday.
NOW = datetime(2030, 3, 6, 12, tzinfo=ZoneInfo("Europe/London"))

EVENTS = """\
title,start,end,venue,city,country,tags,price,organiser,description,attendance,status,age_min,latitude,longitude
Dawn Meditation,2030-03-06 07:00,2030-03-06 08:00,Quiet Rooms,London,UK,Meditation,free,Still Point,Sit quietly.
Forest Meditation,2030-03-09 10:00,,,Leeds,UK,Meditation,£8,Still Point,Walk and sit.
Meditation at Noon,2030-03-12 12:00,,,Bristol,UK,,,,
Stille Stunde,2030-03-07 18:00,,,Berlin,Germany,Meditation,,,
Blue Hour Quartet,2030-03-08 20:00,,Copper Cellar,London,UK,"Jazz,Music",£14,,A quartet plays standards.
Loud Saturday,2030-03-09 21:00,,Old Theatre,Manchester,UK,"Rock,Music",,,
Twelfth Night,2030-03-15 19:30,,Old Theatre,Manchester,UK,Theatre,,,
Rock Pool Safari,2030-03-10 09:00,,,Brighton,UK,"Kids,Outdoors",,,
Harbour Derby,2030-03-16 15:00,,,New York,US,"Sports,Baseball",,,
Pottery Taster,2030-04-02 18:30,,,Bristol,UK,Workshops,,,Throw a bowl.
Mind the *Gap* [live],2030-04-03 18:30,,,Oslo,Norway,,,,
Christmas Market,2030-12-07 10:00,,,Köln,Germany,Markets,,,
Harvest Supper,2030-09-20 19:00,2030-09-22 22:00,,Dublin,Ireland,Food/Culinary,,,
Poetry by Wire,2030-07-02 19:00,2030-07-02 20:00,,,,,,,,online
Brass Concert,2030-07-03 19:00,,,Leeds,UK,,,,,,cancelled
Winter Village,2030-12-01 10:00,2030-12-01 21:00,National Rail Museum,York,UK,,£15,,,,,16
Platform Choir,2030-07-04 18:00,,Union Station,Toronto,Canada,,,,,,,,43.645,-79.380
Cinema Club,2030-05-01 19:00,,,Paris,France,,,,
""" + "".join(f"Chess Round {number},2030-06-{number:02} 19:00,,,Dublin,Ireland,Chess,,,\n" for number in range(1, 13))


def decide(text, after=None, **context):
    """What the assistant does with a message, perhaps after a search with these arguments."""
    messages = [{"role": "user", "content": text}]
    if after is not None:
        call = ToolCall.of_our_own("event_search", after)
        result = tool_message(call, {"total": 0, "events": []})
        messages[:0] = [{"role": "user", "content": "Earlier"}, Reply(calls=[call]).as_message(), result]
    return builtin.decide(messages, Context(**{"now": NOW, "base_url": "http://testserver", **context}))


def search_for(text, after=None, **context):
    call = decide(text, after, **context).call
    assert call.name == "event_search"
    return {name: value for name, value in call.parsed_arguments().items() if (name, value) != ("sort", "date")}
