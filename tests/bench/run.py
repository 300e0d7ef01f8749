"""Print the benchmark as Markdown: python tests/bench/run.py [screens] [searches] [commands] [classes]"""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).resolve().parent.parent / "support"))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        os.chdir(folder)
        for name in sys.argv[1:] or ["screens", "searches", "commands", "classes"]:
            getattr(import_module(name), name)()
