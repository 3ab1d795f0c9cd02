"""kb load"""

from collections.abc import Sequence
from typing import Any

import click

from kb import KnowledgeBase
from kb.cli import Commands
from kb.cli.output import Decorator, emit, format_option, grouped, pass_db
from kb.cli.progress import bars
from kb.results.reports import Loaded
from kb_analytics.snapshot.new_senses import credit

path_argument = click.argument("path", required=False)
name_option = click.option(
    "--name", help="The source's name; by default the file's. It replaces a source of that name."
)
path_and_name = grouped(path_argument, name_option)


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


def _add_source(kind: str, *parameters: Decorator, help: str) -> None:
    """Add `kb load KIND`, which calls `load_KIND` with these parameters."""

    @load.command(kind, help=help)
    @grouped(*parameters)
    @format_option
    @pass_db
    def load_source(db: KnowledgeBase, format: str, **options: Any) -> None:
        report([getattr(db, f"load_{kind}")(**options)], format)


_add_source(
    "wordnet",
    path_argument,
    click.option("--name", default="wordnet", help="The source's name."),
    help="""Load WordNet's database files or a WN-LMF file.

    PATH may also be wordnet (3.0, the default), wordnet31 or wordnet2021. oewn is the current
    edition of Open English WordNet, and oewn:2024 that one.""",
)
_add_source(
    "ppdb",
    path_and_name,
    help="""Load a PPDB pack, or a table of paraphrases.

    A table has the columns word, paraphrase, and optionally pos and score. PATH may also name a
    PPDB 2.0 pack to download: a size (s, m, l, xl, xxl, xxxl) and lexical, phrasal or all, as in
    s-lexical, or tldr.""",
)
_add_source(
    "vectors",
    path_and_name,
    click.option("--contexts", metavar="FILE", help="Context vectors for the same keys."),
    click.option(
        "--synsets", metavar="FILE", help="A table from keys, such as NASARI's, to synsets."
    ),
    click.option(
        "--trust", is_flag=True, help="Load a gensim file, a pickle that can run any code."
    ),
    help="""Load word2vec, GloVe, fastText or gensim vectors.

    Commands use the set named default, unless --vectors names another.""",
)
_add_source("semcor", path_and_name, help="Load sense-tagged sentences in SemCor's form.")
_add_source(
    "glosses",
    click.argument("path"),
    name_option,
    help="""Load further glosses and examples for synsets.

    The table has the columns synset (an id, name or sense key), gloss and example.""",
)
_add_source(
    "glossary",
    path_and_name,
    help="""Load terms and definitions, and place the senses that WordNet lacks.

    PATH is a table of word and definition, with optional pos, examples, synonyms and hypernym, or
    Wiktionary as wiktextract writes it. By default it is modern, which is model-written. Run it
    again to go on after an interruption.""",
)
_add_source(
    "thesaurus",
    path_and_name,
    help="""Load a thesaurus, as a witness for proposals.

    Each line has a headword and then its words, as in happy,glad,joyful. By default it is
    Moby's.""",
)
_add_source(
    "translations",
    path_and_name,
    help="""Load other languages' words for synsets, as witnesses for proposals.

    PATH is a file such as wn-data-fra.tab, a folder or archive of those, or a table of synset,
    language and word. By default it is the Open Multilingual Wordnet.""",
)
_add_source(
    "encoder",
    path_argument,
    help="""Install the sentence encoder that the sense model runs on.

    PATH is a folder with model.onnx and tokenizer.json. By default they are fetched.""",
)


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
