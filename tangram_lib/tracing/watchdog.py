"""Stopping code that runs for too long. Signals would not do: Windows has no alarm."""

import ctypes
import threading


class Watchdog:
    """Raises `error` in the thread that made it, after `seconds`, unless it is cancelled first."""

    def __init__(self, seconds: float, error: type[BaseException]) -> None:
        self._victim = ctypes.c_ulong(threading.get_ident())
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._watch, args=(seconds, error), daemon=True)
        self._thread.start()

    def _watch(self, seconds: float, error: type[BaseException]) -> None:
        while not self._cancelled.wait(min(seconds, threading.TIMEOUT_MAX)):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(self._victim, ctypes.py_object(error))
            seconds = 0.25  # and again, in case a bare `except:` swallows it

    def cancel(self) -> None:
        self._cancelled.set()
        self._thread.join()
