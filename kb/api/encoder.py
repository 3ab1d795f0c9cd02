"""Installing the sentence encoder in a home."""

from kb.results.reports import Loaded
from kb.session import Session
from kb.settings import Location, absolute
from kb_loaders import encoder


def load_encoder(session: Session, path: Location | None = None) -> Loaded:
    """Install the sentence encoder that the sense model runs on.

    Args:
        path: A folder with its two files; by default they are fetched from the model hub.

    Raises:
        InputError: They cannot be downloaded, or the folder holds others.
    """
    folder = session.settings.encoder
    if path is None and encoder.is_intact(folder):
        return Loaded("encoder", "encoder", "unchanged")
    files = encoder.download(session.progress) if path is None else encoder.find(absolute(path))
    with session.writing("load"):
        encoder.install(files, folder)
        for made_from_it in session.settings.derived.glob("Network.*"):
            made_from_it.unlink()
    return Loaded("encoder", "encoder", "loaded")
