"""A command that is killed leaves no temporary files behind."""

import signal
import sys

import pytest

from kb.backup import archive
from kb.cli import main
from kb_loaders.scratch import scratch_folder
from tests.faults import victim

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


def killed(work, *arguments):
    child = victim.context.Process(target=work, args=arguments)
    child.start()
    child.join()
    return child.exitcode


def back_up(home, path, number):
    write = archive.write

    def write_and_die(*arguments):
        write(*arguments)
        signal.raise_signal(number)

    archive.write = write_and_die
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KB_HOME", str(home))
        main(["backup", str(path)])


def export(home, path, number):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # nohup ignores it.
    replace = type(path).replace

    def die_at_the_last_step(draft, target):  # and not at one of the snapshot's tables
        return signal.raise_signal(number) if target == path else replace(draft, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KB_HOME", str(home))
        patch.setattr(type(path), "replace", die_at_the_last_step)
        main(["export", "tsv", str(path)])


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "mine.tsv").write_text("earlier")
    return tmp_path / "mine.tsv"


@pytest.mark.parametrize(
    ("work", "name"), [(back_up, "SIGKILL"), (export, "SIGTERM"), (export, "SIGHUP")]
)
def test_only_the_earlier_file_is_left(db, home, earlier, work, name):
    number = signal.Signals[name]
    assert killed(work, home, earlier, number) in (-number, 128 + number)
    assert list(earlier.parent.iterdir()) == [earlier]
    assert earlier.read_text() == "earlier"


def test_what_sigkill_leaves_goes_with_the_next_write_and_nothing_in_use(db, home, cli, earlier):
    with scratch_folder(earlier.parent) as in_use:
        assert killed(export, home, earlier, signal.SIGKILL) == -signal.SIGKILL
        assert len(list(earlier.parent.iterdir())) == 3
        assert cli("export", "tsv", earlier).exit_code == 0
        assert set(earlier.parent.iterdir()) == {earlier, in_use.parent}
