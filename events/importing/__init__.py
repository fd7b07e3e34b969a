"""Files and feeds in, events out.

    readers/   one for each format; all yield `Row`s of named text cells
    cells/     makes a `Record` of a row: dates, places, links, prices
    identity/  tells which source a file belongs to, and which event each record is about
    writer/    adds and updates events, and keeps the journal from which `undo` takes that back

`run.import_file` joins the four. This module imports nothing, so that the libraries load only when they are needed.
"""
