"""What must be set before the window's modules load, for a quick start."""

import builtins
import gc
import os
from importlib import import_module


def prepare() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are too small for a pool
    gc.disable()  # a launch makes little garbage; `app.run` turns it back on
    # PySide hooks every import and reads each module's source, to serve `from __feature__`,
    # which Wayworn does not use.
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain_import
