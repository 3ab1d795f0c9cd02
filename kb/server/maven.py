"""Where jars come from: Maven Central, or the user's mirror of it."""

import logging
import os
import re
import time
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import Self
from urllib.parse import quote
from xml.etree import ElementTree

import requests
from jgo.maven import MavenContext
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from kb.errors import InputError, ServerError
from kb.server.jars import Jar
from kb_loaders.network import Unavailable, WrongChecksum, with_retries
from kb_loaders.scratch import scratch_folder

log = logging.getLogger("kb")

TIMEOUT = 30  # seconds
USUAL_WAIT, LONGEST_WAIT = 10, 60  # seconds, after a 429
RATE_LIMITED = "the server answered 429 Too Many Requests"


@dataclass(frozen=True)
class Repository:
    name: str
    mirror: str | None = field(default=None, repr=False)  # an address, perhaps with a password

    @classmethod
    def of_user(cls) -> Self:
        if mirror := os.environ.get("KB_MAVEN_MIRROR"):
            return cls("the mirror in KB_MAVEN_MIRROR", mirror)
        settings = Path.home() / ".m2" / "settings.xml"
        if settings.is_file() and (mirror := _mirror_of_central(settings)):
            return cls(f"the mirror in {settings}", mirror)
        return cls("Maven Central")

    def install(self, jar: Jar, path: Path) -> None:
        def attempt() -> None:
            with scratch_folder(path.parent) as staging:
                if not jar.matches(file := self._download(jar, staging)):
                    raise WrongChecksum
                file.replace(path)

        try:
            with_retries(attempt)
        except Unavailable as error:
            # A malformed address is quoted, password and all.
            cause = re.sub(r"[^\s/']*@", "", str(error))
            raise ServerError(
                f"Could not download {jar.name} from {self.name}: {cause}.\n"
                "Run the command again, and it goes on from there. HTTPS_PROXY names a proxy, "
                "KB_MAVEN_MIRROR a mirror of Maven Central, and NEO4J_URI a server of your own."
            ) from error

    def _download(self, jar: Jar, staging: Path) -> Path:
        """Fetch one jar. jgo's own download hides the server's answer, and its wait after a 429."""
        remotes = {"mirror": self.mirror.rstrip("/")} if self.mirror else None
        context = MavenContext(repo_cache=staging, remote_repos=remotes)
        component = context.project(jar.group, jar.artifact).at_version(jar.version)
        (remote,) = context.remote_repos.values()
        name = component.artifact(jar.classifier).filename
        url = f"{remote}/{component.path_prefix.as_posix()}/{name}"
        response = requests.get(url, timeout=TIMEOUT)
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            self._wait(response)
            response = requests.get(url, timeout=TIMEOUT)
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            raise Unavailable(RATE_LIMITED)  # which is not tried again
        response.raise_for_status()
        (staging / name).write_bytes(response.content)
        return staging / name

    def _wait(self, response: requests.Response) -> None:
        """Sleep for as long as a 429 asks, unless that is too long."""
        try:
            seconds = Retry().parse_retry_after(response.headers.get("Retry-After", ""))
        except InvalidHeader:
            seconds = USUAL_WAIT
        if seconds > LONGEST_WAIT:
            raise Unavailable(f"{RATE_LIMITED}, and asks for a wait of {seconds:.0f} seconds")
        log.warning("Too many requests for %s. Waiting %.0f seconds.", self.name, seconds)
        time.sleep(seconds)


def _mirror_of_central(file: Path) -> str | None:
    """The address that Maven would use, with the user name and password that it would send."""
    try:
        settings = ElementTree.parse(file)
    except ElementTree.ParseError as error:
        raise InputError(
            f"Cannot read {file}: {error}. Mend it, or set KB_MAVEN_MIRROR."
        ) from error
    mirrors = [_values(mirror) for mirror in settings.iterfind("{*}mirrors/{*}mirror")]
    servers = [_values(server) for server in settings.iterfind("{*}servers/{*}server")]
    # One that names Central alone goes before the patterns.
    for mirror in sorted(mirrors, key=lambda mirror: mirror.get("mirrorOf") != "central"):
        names = set(mirror.get("mirrorOf", "").replace(",", " ").split())
        if "url" in mirror and names & {"central", "*", "external:*"} and "!central" not in names:
            server = next((one for one in servers if one.get("id") == mirror.get("id")), {})
            if "username" not in server:
                return mirror["url"]
            login = (quote(server.get(key, ""), safe="") for key in ("username", "password"))
            return mirror["url"].replace("://", f"://{':'.join(login)}@", 1)
    return None


def _values(element: ElementTree.Element) -> dict[str, str]:
    """Each child's text by its tag, with `${env.NAME}` filled in."""
    return {
        child.tag.rpartition("}")[2]: re.sub(
            r"\$\{env\.(\w+)}", lambda name: os.environ.get(name[1], ""), (child.text or "").strip()
        )
        for child in element
    }
