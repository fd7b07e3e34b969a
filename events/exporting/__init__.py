"""Events out again, as files and calendar feeds. docs/export.md describes them.

entries    reads events in batches, so that memory does not grow with their number
rows       an event as the named values that an import reads back
formats    CSV, XLSX, JSON and iCalendar, each as a stream of chunks
ical/      iCalendar: whole events for an export, single dates for visitors
rss        single dates as RSS
"""
