"""The root exception, and the wording of the operating system's."""

import errno


class Error(Exception):
    """Anything that mtgo2mtgr refuses or fails to do. The message is written for the user."""


class SkippedError(Error):
    """Input that is in good order but holds nothing that .mtgr can express."""


class WriteError(Error):
    """Something could not be saved, which may work when it is tried again."""


def explain(error: OSError) -> str:
    """Why a file could not be used, and what to do about it."""
    if isinstance(error, FileNotFoundError):
        return "no such file or folder; check the spelling"
    if isinstance(error, PermissionError):
        return "locked or not permitted; close the program that has it open, or check its permissions"
    if error.errno == errno.ENOSPC:
        return "the disk is full; free some space and run again"
    return f"{error.strerror or error}; check the path and the drive, then run again"
