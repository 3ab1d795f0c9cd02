"""The sentence encoder's two files, from the model hub or a folder."""

import shutil
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from huggingface_hub.utils import tqdm

from kb_loaders.errors import ReadError
from kb_loaders.hub import without_telemetry
from kb_loaders.network import Progress
from kb_loaders.text import checksum

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
# The shipped weights were trained on these very files.
SHA256 = {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
}
BY_HAND = (
    f"Get {' and '.join(SHA256)} from huggingface.co/{REPOSITORY} at revision {REVISION[:7]}, "
    "and give their folder to `kb load encoder`."
)


def download(progress: Progress) -> dict[str, Path]:
    """The files in the hub's own cache, fetched if need be."""

    class HubBar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"disable": True})

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress("Downloading the encoder", int(self.n), self.total)

    try:
        with without_telemetry():
            return {
                name: Path(hf_hub_download(REPOSITORY, name, revision=REVISION, tqdm_class=HubBar))
                for name in SHA256
            }
    except Exception as error:  # the hub's, its HTTP client's and the system's have no common base
        problem = f"Cannot download the encoder ({type(error).__name__})."
        raise ReadError(f"{problem} {BY_HAND}") from error


def find(folder: Path) -> dict[str, Path]:
    """The files in a copy of the repository, or side by side in a folder."""
    places = {name: (folder / name, folder / Path(name).name) for name in SHA256}
    return {name: next(filter(Path.is_file, paths), paths[0]) for name, paths in places.items()}


def is_intact(folder: Path) -> bool:
    return all(_matches(name, path) for name, path in find(folder).items())


def install(files: dict[str, Path], folder: Path) -> None:
    """Check the files and copy them. model.onnx comes last, so a folder that has it has both."""
    for name, path in files.items():
        if not _matches(name, path):
            raise ReadError(f"{path} is missing, or is not the encoder's file. {BY_HAND}")
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in files.items():
        shutil.copyfile(path, folder / "part")
        (folder / "part").replace(folder / Path(name).name)


def _matches(name: str, path: Path) -> bool:
    return path.is_file() and checksum([path]) == SHA256[name]
