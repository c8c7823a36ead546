class CommandFailed(Exception):
    """Ends a command with this message and no traceback."""
