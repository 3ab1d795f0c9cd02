"""From a fresh clone to a working knowledge base, with nothing but Python 3.11 or later.

python3 start.py         install into .venv, load the default data, and place "selfie"
python3 start.py WORD    the same, but predict for this word
python3 start.py --test  install into .venv and run the tests; further arguments go to pytest
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SCRIPTS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
FIRST_COMMAND = "place", "selfie", "--definition", "a photograph that one takes of oneself"


def run(*command: object) -> None:
    try:
        status = subprocess.call([str(part) for part in command], cwd=ROOT)
    except KeyboardInterrupt:
        status = 130
    if status:
        sys.exit(status)  # the command has said why


def install(requirement: str) -> None:
    print("Installing kb into .venv...", file=sys.stderr, flush=True)
    if not any(SCRIPTS.glob("pip*")):
        run(sys.executable, "-m", "venv", SCRIPTS.parent)
    options = ["--quiet", "--prefer-binary"]  # an older release is better than a need to compile
    if not sys.dont_write_bytecode:
        options.append("--no-compile")  # Python then compiles just the few modules that are used
    run(SCRIPTS / "python", "-m", "pip", "install", *options, "--editable", requirement)


def load() -> None:
    """Meanwhile Python compiles what the later steps import, on a core that is often idle."""
    imports = [SCRIPTS / "python", "-c", "import kb.api.preparing, nltk, onnx, onnxruntime"]
    with subprocess.Popen(imports, cwd=ROOT, stderr=subprocess.DEVNULL) as compiling:
        try:
            run(SCRIPTS / "kb", "load")
        finally:
            compiling.kill()


def main(*arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("kb needs Python 3.11 or later.")
    if arguments[:1] == ("--test",):
        install(".[test]")
        run(SCRIPTS / "python", "-m", "pytest", *arguments[1:])
    elif any(argument.startswith("-") for argument in arguments):
        print(__doc__)
    else:
        words = arguments or ("selfie",)
        install(".")
        load()
        run(SCRIPTS / "kb", *(("predict", *words) if arguments else FIRST_COMMAND))
        activate = r".venv\Scripts\activate" if os.name == "nt" else "source .venv/bin/activate"
        print(
            f"\nReady. Run `{activate}` here, and then:\n"
            f"  kb browse {words[0]}    opens Neo4j Browser, and gives you its password\n"
            f"  kb show {words[0]}      lists senses, paraphrases and proposals\n"
            "Neo4j keeps running until `kb server stop`."
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
