class StartupError(Exception):
    """Something the operator must put right. The command prints the message, one sentence, with no traceback."""
