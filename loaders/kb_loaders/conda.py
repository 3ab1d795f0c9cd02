"""A few folders out of a conda-forge package, through the rattler conda client."""

import asyncio
import tarfile
from collections.abc import Sequence
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Final

import indexed_bzip2
import rattler
from rattler.package_streaming import download_to_path

from kb_loaders.archives import extract_file
from kb_loaders.network import Progress, Unavailable
from kb_loaders.scratch import scratch_folder
from kb_loaders.text import checksum

CHANNEL = "conda-forge"
PLATFORM: Final = "linux-64"  # data is the same on every platform, and not every one has a build


def fetch(package: str, root: str, wanted: Sequence[str], target: Path, progress: Progress) -> None:
    """Put each `wanted` folder under the package's `root` into `target`, whole or not at all."""
    with scratch_folder(target) as scratch:
        path = scratch / "package"
        # In a thread of its own, as a notebook's event loop is already running.
        with ThreadPool(1) as pool:
            pool.apply(asyncio.run, [_download(package, path, progress)])
        _extract(path, [f"{root}/{folder}/" for folder in wanted], scratch, progress)
        for folder in wanted:
            if (scratch / root / folder).exists():
                (target / folder).parent.mkdir(exist_ok=True)
                (scratch / root / folder).rename(target / folder)


async def _download(package: str, path: Path, progress: Progress) -> None:
    """Write the newest build to `path`."""
    task = f"Downloading {package} from conda-forge"
    progress(task, 0, None)
    try:
        gateway = rattler.Gateway(cache_dir=path.with_name("index"))
        found = await gateway.query([CHANNEL], [PLATFORM], [package], recursive=False)
        # Python 3.11 cannot unpack the zstd in a .conda file.
        records = [r for records in found for r in records if r.file_name.endswith(".tar.bz2")]
        record = max(records, key=lambda record: record.version)
        path.touch()
        download = asyncio.create_task(download_to_path(rattler.Client(), record.url, path))
        while not download.done():
            progress(task, path.stat().st_size, record.size)
            await asyncio.wait([download], timeout=0.2)
        await download
    except Exception as error:  # rattler's errors have no common base
        raise Unavailable(str(error).partition("\n")[0]) from error
    if bytes.fromhex(checksum([path])) != record.sha256:
        raise Unavailable("the download has the wrong checksum")


def _extract(path: Path, folders: Sequence[str], target: Path, progress: Progress) -> None:
    """Copy the files under these folders out of a .tar.bz2 file, unpacking it on every core."""
    size = path.stat().st_size
    with (
        indexed_bzip2.open(str(path), parallelization=0) as file,
        tarfile.open(fileobj=file, mode="r:") as archive,
    ):
        for member in archive:
            if member.name.startswith(tuple(folders)):
                extract_file(archive, member, target)
            progress("Unpacking", file.tell_compressed() // 8, size)
