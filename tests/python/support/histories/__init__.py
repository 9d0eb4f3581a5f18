"""Folders of transcripts that change at random. Each module has the `History` of the agent that it names.

A History takes a folder and a seed. `start()` writes a first session and `changes()` lists what can happen
next. `observe()` notes what is on disk before a build; `totals()` is then the bill's calls and output tokens.
"""

import importlib
import pkgutil


def every_history(folder, seed):
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    return {
        name: importlib.import_module(f"{__name__}.{name}").History(folder / name, seed) for name in names
    }
