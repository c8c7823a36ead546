"""Run by an image's own Python. Imports all that a service could come to import, and prints what is missing."""

import ast
import importlib
import os
import pkgutil
import sys
from pathlib import Path

os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"


def modules_in(package):
    folders = importlib.import_module(package).__path__
    return [each.name for each in pkgutil.walk_packages(folders, f"{package}.", onerror=lambda name: None)]


def named_in(module):
    """Also within functions, and as the text that `import_module` or a child process is given."""
    for node in ast.walk(ast.parse(Path(module.__file__).read_bytes())):
        match node:
            case ast.Import(names=names):
                yield from (each.name for each in names)
            case ast.ImportFrom(module=name, names=names):
                yield name
                if name.startswith("leadline") and hasattr(package := importlib.import_module(name), "__path__"):
                    inner = {each.name for each in pkgutil.iter_modules(package.__path__)}
                    yield from (f"{name}.{each.name}" for each in names if each.name in inner)
            case ast.Call(func=ast.Attribute(attr="import_module"), args=[ast.Constant(value=name)]):
                yield name
            case ast.Constant(value=str(name)) if name.startswith("leadline.runtime."):
                yield name


def main(package, *optional):
    waiting, seen = modules_in(package), set(optional)
    while waiting:
        if (name := waiting.pop()) not in seen:
            seen.add(name)
            try:
                module = importlib.import_module(name)
                waiting += named_in(module) if name.startswith("leadline.") else ()
            except ImportError as error:
                print(f"{name}: {error}")


if __name__ == "__main__":
    main(*sys.argv[1:])
