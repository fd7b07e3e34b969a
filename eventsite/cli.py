"""The `eventsite` command. It describes itself without the second that loading Django takes."""

import sys

USAGE = """\
usage: eventsite COMMAND [ARGUMENTS]

  serve                Run the site; with --demo, on invented events
  import_events        Add events from a spreadsheet or a calendar
  import_answers       Add staff's answers from a spreadsheet
  explain_message      Show how the assistant reads a message
  export_events        Write the events to a file
  remove_demo          Delete the invented events
  create_api_key       Make a key for a program
  changepassword       Set a user's password
  backup               Save the whole site in one file
  restore              Bring a backup back
  rebuild_index        Make the search index afresh
  update_translations  Bring the pages' catalogues up to date, or add one

`eventsite COMMAND --help` describes one. `eventsite help` lists Django's commands too."""


def main() -> None:
    match sys.argv[1:]:
        case [] | ["--help" | "-h"]:
            print(USAGE)
        case ["--version" | "version"]:
            from importlib.metadata import version

            print(version("event-chat"))
        case [command, *arguments]:
            from eventsite.management.runner import run

            run(command, arguments)
