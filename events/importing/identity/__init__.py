"""Which event a row is about. Nothing here writes.

sketch.py        what tells one event from another, and how alike two are
repeats.py       rows of one file that are one event
origins.py       what sources said before
signs.py         what a row and an earlier one suggest together
recognition.py   the source of which a file is a new version
choice.py        the source that an import writes to
version.py       a file's rows against those of its source
pairing.py       the rows that changed, and the rows that they were
neighbours.py    events that are here already, from other sources or typed in
"""
