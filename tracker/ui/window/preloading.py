"""Loading the heavy libraries after the first paint, so that no dialog has to wait for them."""

from importlib import import_module

from tracker.engine.progress import Work

_MODULES = (
    *("markdown_it", "tracker.ui.manual.window", "yaml", "tracker.ui.exchange.import_dialog"),
    *("jinja2", "tracker.ui.exchange.export_dialog", "tracker.ui.planner.window"),
)


def preload() -> Work[None]:
    """Import one module at a time, so that the window answers in between."""
    for count, name in enumerate(_MODULES, 1):
        import_module(name)
        yield count / len(_MODULES)
