"""Files and feeds in, events out.

    readers/   one for each format; all yield `Row`s of named text cells
    cells/     makes a `Record` of a row: dates, places, links, prices
    writing/   recognises records that were seen before, and adds or updates events

`run.import_file` joins the three. This module imports nothing, so that the libraries load only when they are needed.
"""
