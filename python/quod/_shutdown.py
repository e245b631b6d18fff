"""Brings daemon threads out of users' rules before Python ends, which would abort there."""

from __future__ import annotations

import sys
import threading

from . import _quod

_SECONDS_TO_RETURN = 0.25
_SECONDS_TO_UNWIND = 1.0


def leave_rules() -> None:
    if _quod.close(_SECONDS_TO_RETURN):
        return
    import ctypes

    # Only daemon threads are left by now, and they are about to be stopped in any case.
    for thread in sys._current_frames().keys() - {threading.get_ident()}:
        stop = ctypes.py_object(SystemExit)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), stop)
    _quod.close(_SECONDS_TO_UNWIND)
