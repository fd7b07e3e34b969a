#!/usr/bin/env python
"""The `eventsite` command, for use in a checkout."""

from eventsite.cli import main

if __name__ == "__main__":
    main()
