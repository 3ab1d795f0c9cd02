"""What the routes take. The API checks meanings; these check types and sizes."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag, model_validator

from kb.defaults import SAFE
from kb_loaders.sentences import MAX_PASSAGE, MAX_TARGET, PLAIN_WORDS

MAX_NOTE = 10_000  # characters
MAX_AUGMENTED = 10_000  # characters
MAX_VARIANTS = 20
MAX_REQUESTS = 1_000  # in a list
MAX_PROTECTED = 1_000
MAX_SCREENED = 10_000

Name = Annotated[str, Field(max_length=MAX_TARGET)]
Words = Annotated[Name, Field(pattern=f"^{PLAIN_WORDS}$")]
SenseModel = Literal["default", "large"]
WordNetOnly = Annotated[bool, Field(description="Leave out the new senses of glossaries.")]


def example(**fields: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [fields]})


class StrictRequest(BaseModel):
    """Unknown keys are refused, as a misspelt option would be lost without a word."""

    model_config = ConfigDict(extra="forbid")


class TextRequest(StrictRequest):
    """As in a line of `--input`, keys have any letter case."""

    text: str = Field(max_length=MAX_PASSAGE)

    @property
    def size(self) -> int:
        """In characters."""
        return len(self.text)

    @model_validator(mode="before")
    @classmethod
    def _lower_keys(cls, given: Any) -> Any:
        return {key.lower(): given[key] for key in given} if isinstance(given, dict) else given


class SenseRequest(TextRequest):
    model_config = example(text="The bank raised its rates")

    start: int | None = Field(None, description="Of the one word to tag, in characters from 0.")
    end: int | None = None
    pos: Name | None = None
    asterisks: bool = Field(True, description="Whether asterisks around a word mark it.")
    sense_model: SenseModel = "default"
    wordnet_only: WordNetOnly = False


class SubstituteRequest(TextRequest):
    model_config = example(text="Police *charged* him with murder.", top=4)

    start: int | None = Field(None, description="In characters from 0, in place of asterisks.")
    end: int | None = None
    pos: Name | None = None
    candidates: list[str] | None = Field(None, description="Rank these words and no others.")
    top: int | None = Field(None, ge=1, le=10_000)
    inventory: Name | None = None
    offensive: bool = Field(False, description="Allow slurs and obscenities.")
    sense_model: SenseModel = "default"
    wordnet_only: WordNetOnly = False


class AugmentRequest(TextRequest):
    model_config = example(text="The movie was terrible, but the actors did a good job.", n=2)

    text: str | None = Field(None, max_length=MAX_AUGMENTED)  # type: ignore[assignment]
    tokens: list[str] | None = Field(None, description="In place of `text`.")
    labels: list[str] | None = Field(None, description="Of the tokens. Only `O` ones may change.")
    n: int = Field(1, ge=1, le=MAX_VARIANTS, description="The most variants to give.")
    rate: float = Field(0.3, ge=0, le=1, description="The share of the words to replace.")
    seed: int = 0
    min_score: float = Field(SAFE, ge=0, le=1, description="How sure it must be of a word's sense.")
    # Not patterns, as each could hold a worker for seconds.
    protect: list[Words | tuple[int, int]] = Field(
        [], max_length=MAX_PROTECTED, description="Words, and spans as [start, end], that stay."
    )
    offensive: bool = False
    wordnet_only: WordNetOnly = False

    @property
    def size(self) -> int:
        return len(self.text or " ".join(self.tokens or ()))

    @model_validator(mode="after")
    def _limit_tokens(self) -> Self:
        if self.size > MAX_AUGMENTED:
            raise ValueError(f"tokens may have up to {MAX_AUGMENTED:,} characters in all")
        return self


Text = TypeVar("Text", bound=TextRequest)
# With the tags, a fault is reported for the form that was sent, and not for both.
OneOrMany = Annotated[
    Annotated[Text, Tag("one")]
    | Annotated[list[Text], Field(max_length=MAX_REQUESTS), Tag("many")],
    Discriminator(lambda given: "many" if isinstance(given, list) else "one"),
]


class GapsRequest(TextRequest):
    model_config = example(text="She took a selfie. The selfies were blurry.")

    min_count: int = Field(1, ge=1, description="The fewest uses of a gap.")
    top: int = Field(100, ge=1, le=1_000)


class PlaceRequest(StrictRequest):
    model_config = example(word="selfie", definition="a photograph that one takes of oneself")

    word: Name
    pos: Name | None = None
    definition: str | None = None
    examples: list[str] = Field([], description="Sentences that use the word in this sense.")
    synonyms: list[Name] = []
    top: int = Field(5, ge=1, le=100)
    save: bool = Field(False, description="Keep it as a new sense.")


class VerdictRequest(StrictRequest):
    model_config = example(word="malfunction", synset="bug.n.02", verdict="related", by="ana")

    word: Name
    synset: Name
    verdict: Literal["accept", "reject", "related"]
    by: Name | None = Field(None, description="By default, whoever runs the server.")
    note: str | None = Field(None, max_length=MAX_NOTE)
    new: bool = Field(False, description="Allow a word that the knowledge base lacks.")
    seen: list[Name] | None = Field(
        None, description="The `at` of the pair's known verdicts. If it has another, 409."
    )
    sense: Name | None = Field(None, description="The id of the new sense that is judged.")
    relation: Literal["synonym", "kind", "similar"] | None = Field(
        None, description="A synonym in the synset, or a new synset at it."
    )
    definition: str | None = Field(None, description="Enters a new sense, or rewords one.")
    examples: list[str] | None = None
    synonyms: list[Name] | None = Field(None, description="The other words of its new synset.")


class BlockRequest(StrictRequest):
    model_config = example(word="bug", other="glitch", by="ana")

    word: Name
    other: Name
    one_way: bool = Field(False, description="Still allow `word` for `other`.")
    by: Name | None = Field(None, description="By default, whoever runs the server.")
    note: str | None = Field(None, max_length=MAX_NOTE)


class ClaimRequest(BaseModel):
    model_config = example(synset="bug.n.02", by="ana")

    synset: Name
    by: Name
    tab: Name = Field("", description="Tells apart two clients that give the same name.")
    stay: bool = Field(False, description="Work on it even if another reviewer holds it.")


class WordsRequest(BaseModel):
    model_config = example(words=["nonsense", "bullshit"])

    words: list[Name] = Field(max_length=MAX_SCREENED)
