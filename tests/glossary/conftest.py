import pytest

TERMS = """\
term,pos,definition,example,synonyms,hypernym
heisenbug,n,a fault in a program that hides when it is studied,The heisenbug vanished.,phantom; ghost bug,bug
bug,noun,a fault in a computer program or machine,The programmer fixed the bug.,,
mouse,n,a device that moves the pointer on a computer screen,Click the left *mouse* button. | Plug the mouse into the laptop.,pointing device,device.n.01
trackball,,a mouse with a ball on top that one rolls,,,mouse
superbug,n,a microbe that no drug can kill,The superbug spread through the hospital.,,
PDQ,r,at very high speed,Fix it PDQ.,,
"""  # noqa: E501


@pytest.fixture
def terms(tmp_path):
    (path := tmp_path / "team.csv").write_text(TERMS)
    return path


@pytest.fixture
def taught(db, terms):
    """The test lexicon with the glossary `team`."""
    db.load_glossary(terms)
    return db
