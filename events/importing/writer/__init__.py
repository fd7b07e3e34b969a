"""Recognises the records that were seen before, and adds or updates events.

matching.py   which event a record is about
adding.py     new events, by COPY
updating.py   known events, by a three-way merge that keeps what people changed by hand
writer.py     takes a file's records through these
"""
