"""Print the jar list of a Neo4j release. Needs Maven, whose resolver decides the versions.

python -m kb.server.refresh_jars 5.26.30 5.24.0 > kb/server/jars.txt
"""

import hashlib
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>kb</groupId><artifactId>server</artifactId><version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{neo4j}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId>
      <version>{browser}</version>
    </dependency>
  </dependencies>
</project>"""

# group:artifact:jar[:classifier]:version:scope:path
RESOLVED = re.compile(r"(\S+):jar:(?:([^:]+):)?([^:]+):(?:compile|runtime):(.+?\.jar)")


def resolve(neo4j: str, browser: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(neo4j=neo4j, browser=browser))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename", "-DoutputFile=out"]
        command = ["mvn", "--batch-mode", "--quiet", "--strict-checksums", "dependency:list"]
        subprocess.run([*command, *options], cwd=folder, stdout=sys.stderr, check=True)
        listing = Path(folder, "out").read_text()
    for project, classifier, version, path in RESOLVED.findall(listing):
        coordinates = ":".join(filter(None, [project, version, classifier]))
        yield f"{coordinates} {hashlib.sha256(Path(path).read_bytes()).hexdigest()}"


@click.command()
@click.argument("neo4j")
@click.argument("browser")
def main(neo4j: str, browser: str) -> None:
    """List the jars of these versions of Neo4j and Browser, with their SHA-256 sums."""
    click.echo("\n".join(sorted(resolve(neo4j, browser))))


if __name__ == "__main__":
    main()
