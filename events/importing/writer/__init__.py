"""Adds and updates events.

batches.py        takes a file's records through all of this
new_events.py     new events, by COPY
known_events.py   known ones, by the three-way merge of merge.py, which keeps what people changed by hand
departures.py     those whose rows have left or turned private
journal.py        what it takes to undo the import
"""
