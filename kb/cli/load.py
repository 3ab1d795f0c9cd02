"""kb load"""

from collections.abc import Sequence

import click

from kb import KnowledgeBase
from kb.cli import Commands
from kb.cli.output import emit, format_option, pass_db
from kb.cli.progress import bars
from kb.results.loading import Loaded
from kb_analytics.snapshot.new_senses import credit

path_argument = click.argument("path", required=False)
name_option = click.option(
    "--name", help="The source's name; by default the file's. It replaces a source of that name."
)


@click.group(
    cls=Commands, modules={"clusters": "cluster:load_clusters"}, invoke_without_command=True
)
@format_option
@pass_db
def load(db: KnowledgeBase, format: str) -> None:
    """Load the default data, or one source.

    The default data is WordNet 3.0, PPDB pairs, word2vec vectors, SemCor and translations, from
    NLTK's collection, the Moby thesaurus, the sentence encoder and the model-written glossary
    modern. Loading the same data again changes nothing.
    """
    if click.get_current_context().invoked_subcommand is None:
        report(db.load(), format)


@load.command()
@path_argument
@click.option("--name", default="wordnet", help="The source's name.")
@format_option
@pass_db
def wordnet(db: KnowledgeBase, path: str | None, name: str, format: str) -> None:
    """Load WordNet's database files or a WN-LMF file.

    PATH may also be wordnet (3.0, the default), wordnet31 or wordnet2021. oewn is the current
    edition of Open English WordNet, and oewn:2024 that one.
    """
    report([db.load_wordnet(path, name=name)], format)


@load.command()
@path_argument
@name_option
@format_option
@pass_db
def ppdb(db: KnowledgeBase, path: str | None, name: str | None, format: str) -> None:
    """Load a PPDB pack, or a table of paraphrases.

    A table has the columns word, paraphrase, and optionally pos and score. PATH may also name a
    PPDB 2.0 pack to download: a size (s, m, l, xl, xxl, xxxl) and lexical, phrasal or all, as in
    s-lexical, or tldr.
    """
    report([db.load_ppdb(path, name=name)], format)


@load.command()
@path_argument
@name_option
@click.option("--contexts", metavar="FILE", help="Context vectors for the same keys.")
@click.option("--synsets", metavar="FILE", help="A table from keys, such as NASARI's, to synsets.")
@click.option("--trust", is_flag=True, help="Load a gensim file, a pickle that can run any code.")
@format_option
@pass_db
def vectors(
    db: KnowledgeBase,
    path: str | None,
    name: str | None,
    contexts: str | None,
    synsets: str | None,
    trust: bool,
    format: str,
) -> None:
    """Load word2vec, GloVe, fastText or gensim vectors.

    Commands use the set named default, unless --vectors names another.
    """
    loaded = db.load_vectors(path, name=name, contexts=contexts, synsets=synsets, trust=trust)
    report([loaded], format)


@load.command()
@path_argument
@name_option
@format_option
@pass_db
def semcor(db: KnowledgeBase, path: str | None, name: str | None, format: str) -> None:
    """Load sense-tagged sentences in SemCor's form."""
    report([db.load_semcor(path, name=name)], format)


@load.command()
@click.argument("path")
@name_option
@format_option
@pass_db
def glosses(db: KnowledgeBase, path: str, name: str | None, format: str) -> None:
    """Load further glosses and examples for synsets.

    The table has the columns synset (an id, name or sense key), gloss and example.
    """
    report([db.load_glosses(path, name=name)], format)


@load.command()
@path_argument
@name_option
@format_option
@pass_db
def glossary(db: KnowledgeBase, path: str | None, name: str | None, format: str) -> None:
    """Load terms and definitions, and place the senses that WordNet lacks.

    PATH is a table of word and definition, with optional pos, examples, synonyms and hypernym, or
    Wiktionary as wiktextract writes it. By default it is modern, which is model-written. Run it
    again to go on after an interruption.
    """
    report([db.load_glossary(path, name=name)], format)


@load.command()
@path_argument
@name_option
@format_option
@pass_db
def thesaurus(db: KnowledgeBase, path: str | None, name: str | None, format: str) -> None:
    """Load a thesaurus, as a witness for proposals.

    Each line has a headword and then its words, as in happy,glad,joyful. By default it is Moby's.
    """
    report([db.load_thesaurus(path, name=name)], format)


@load.command()
@path_argument
@name_option
@format_option
@pass_db
def translations(db: KnowledgeBase, path: str | None, name: str | None, format: str) -> None:
    """Load other languages' words for synsets, as witnesses for proposals.

    PATH is a file such as wn-data-fra.tab, a folder or archive of those, or a table of synset,
    language and word. By default it is the Open Multilingual Wordnet.
    """
    report([db.load_translations(path, name=name)], format)


@load.command()
@path_argument
@format_option
@pass_db
def encoder(db: KnowledgeBase, path: str | None, format: str) -> None:
    """Install the sentence encoder that the sense model runs on.

    PATH is a folder with model.onnx and tokenizer.json. By default they are fetched.
    """
    report([db.load_encoder(path)], format)


def report(sources: Sequence[Loaded], format: str) -> None:
    if format != "table":
        emit(sources, format)
        return
    bars.clear()
    for source in sources:
        counts = ", ".join(f"{n:,} {what.replace('_', ' ')}" for what, n in source.counts.items())
        name = credit(source.name) if source.kind == "glossary" else source.name
        click.echo(f"{name}: {source.outcome} {counts}".rstrip())
        for reason, count in source.skipped.items():
            click.echo(f"  skipped {count:,}: {reason}")
