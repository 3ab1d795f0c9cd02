"""A whole knowledge base into one file, and out of it again."""

import logging
import shutil
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from kb.api.encoder import load_encoder
from kb.backup import archive
from kb.backup.archive import SOURCE_FILE, Backup, open_checked
from kb.backup.transfer import Transfer
from kb.errors import StateError
from kb.files import replacing_stream
from kb.results.reports import BackupReport
from kb.session import Session
from kb.settings import Location, absolute
from kb_cypher import Row
from kb_cypher.state import read_sources
from kb_loaders.errors import ReadError
from kb_loaders.text import checksum

log = logging.getLogger("kb")


def backup(session: Session, path: Location) -> BackupReport:
    """Write the graph and the vectors to one file, whole or not at all.

    Args:
        path: The file to write.

    Raises:
        InputError: The file cannot be written.
        StateError: No WordNet is loaded.
    """
    session.require_wordnet()
    with session.writing("backup"), replacing_stream(absolute(path)) as draft:
        files = _source_files(session)
        nodes, edges = archive.write(draft, _transfer(session).read(), files)
    return BackupReport(nodes, edges, _set_names(files))


def restore(session: Session, path: Location, *, overwrite: bool = False) -> BackupReport:
    """Check a backup, then make this knowledge base equal to it, and fetch the encoder.

    Args:
        path: A file from `backup`.
        overwrite: Replace what is here, reviews included. To run a restore again that was cut
            short needs none.

    Raises:
        InputError: The file is not a sound backup. Nothing is changed then.
        StateError: The knowledge base is not empty.
    """
    with open_checked(absolute(path), session.progress) as backup, session.writing("restore"):
        transfer = _transfer(session)
        sources = read_sources(session.graph)
        if not overwrite and not any(source["kind"] == "backup" for source in sources):
            _require_vacant(session, transfer, backup)
        session.graph.write("backup/begin")
        coming = [(session.settings.home / name).parent for name in backup.files]
        for folder in filter(Path.exists, [*_folders(session, sources), *coming]):
            shutil.rmtree(folder)
        backup.extract_files(session.settings.home)
        transfer.clear()
        nodes, edges = transfer.write(backup)
        session.graph.write("backup/finish")
        try:
            load_encoder(session)
        except ReadError as error:
            log.warning("The backup is restored, but most jobs need the encoder too. %s", error)
    return BackupReport(nodes, edges, _set_names(backup.files))


def _transfer(session: Session) -> Transfer:
    return Transfer(session.graph, session.progress, shared=session.settings.uri is not None)


def _folders(session: Session, sources: Iterable[Row]) -> list[Path]:
    """The folders in which these sources keep their files."""
    vectors, lists = session.settings.vectors, session.settings.lists
    parents = {"vectors": vectors, "thesaurus": lists, "translations": lists}
    found = [(parents[s["kind"]], s["name"]) for s in sources if s["kind"] in parents]
    return [parent / name for parent, name in found if Path(name).name == name != ".."]


def _source_files(session: Session) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for folder in _folders(session, session.sources()):
        if not folder.is_dir():
            log.warning("The backup lacks the source %r: %s is gone.", folder.name, folder)
        for file in sorted(folder.glob("*")):
            files[file.relative_to(session.settings.home).as_posix()] = file
    return {name: file for name, file in files.items() if SOURCE_FILE.fullmatch(name)}


def _require_vacant(session: Session, transfer: Transfer, backup: Backup) -> None:
    remedy = "Restore into a new KB_HOME, or add --overwrite to replace"
    if transfer.count():
        raise StateError(f"This knowledge base is not empty. {remedy} it, reviews included.")
    # A home keeps the files of every server that it has been used with.
    for name, expected in backup.files.items():
        file = session.settings.home / name
        if file.exists() and checksum([file]) != expected:
            kind = PurePosixPath(name).parts[0]
            raise StateError(f"{file.parent} holds other {kind}. {remedy} them.")


def _set_names(files: Iterable[str]) -> list[str]:
    """The names of the sets of vectors among a backup's files."""
    return sorted({PurePosixPath(file).parent.name for file in files if file.startswith("vectors")})
