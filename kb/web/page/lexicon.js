// Words and synsets as every view writes them: linked, and in their colours.
import { h, joined } from "./dom.js";
import { marked } from "./offence.js";

export const POS_NAMES = { n: "noun", v: "verb", a: "adjective", r: "adverb", x: "other" };

export const LEADS = { synonym: "a synonym in", kind: "a kind of", similar: "similar to" };

/** How a new synset hangs on the synset with this id. */
export const newSynsetRelation = (id) => (id.endsWith("a") ? "similar" : "kind");

const SOURCES = { modern: "modern (model-written)", entered: "entered by hand" };

/** The glossary that a new sense is from. One of WordNet's has none. */
export const sourceMark = (source) => source && h("small.source", Object.hasOwn(SOURCES, source) ? SOURCES[source] : source);

/** The page on which a word is given a new sense, with these fields filled in. */
export const placingAddress = (fields) => `#/place?${new URLSearchParams(fields)}`;

export const address = (view, text) => `#/${view}/${encodeURIComponent(text.toWellFormed())}`;

/** `text` is a word or its id. Leave `offensive` out unless the answer has said. */
export const wordLink = (text, { label = text, offensive } = {}) =>
  marked(h("a.word", { href: address("word", text) }, label), wordName(text), offensive);

/** A synset's name holds a word too. */
export const synsetLink = (name, { offensive } = {}) =>
  marked(h("a.synset", { href: address("synset", name) }, name), name.replace(/\.\w\.\d+$/, ""), offensive);

/** A synset's name. A new sense has none, and goes by its source. */
export const senseName = ({ name, source }) =>
  source ? h("a.synset", { href: address("synset", name) }, sourceMark(source)) : synsetLink(name, { offensive: false });

/** What follows the word in a verdict. A rejected new sense has no place. */
export function placeOf({ sense, relation, name }) {
  if (!sense) return [" for ", synsetLink(name)];
  return relation ? [` as ${LEADS[relation]} `, synsetLink(name)] : " as a new sense";
}

/** A word as it is in one synset, which knows which of WordNet's members offend there. */
export function memberLink(synset, label, text = label) {
  const isIn = (words) => words.some((word) => word.toLowerCase() === label.toLowerCase());
  const isJudged = isIn(synset.members) && !isIn(synset.accepted);
  return wordLink(text, { label, offensive: isIn(synset.offensive_members) || (isJudged ? false : undefined) });
}

export const weight = (value) => h("span.weight", value.toFixed(2));

/** The name in an id such as `bug.n`. */
export const wordName = (id) => id.replace(/\.[nvarx]$/, "");

/** A synset's members, definition and examples. An accepted word has a plus sign. */
export function gloss(synset, { examples = Infinity, named = true, action } = {}) {
  const members = synset.members.map((member) =>
    synset.accepted.includes(member)
      ? h("span.accepted", { title: "Accepted by a reviewer" }, "+", memberLink(synset, member))
      : memberLink(synset, member),
  );
  return [
    h("p.members", joined(members), (named || synset.source) && [" ", senseName(synset)], action && [" ", action]),
    h("p.definition", synset.definition),
    synset.examples.slice(0, examples).map((example) => h("p.example", `“${example}”`)),
  ];
}

// These tell a word's senses apart.
const TELLING = ["hypernym", "instance_hypernym", "similar_to", "entails", "antonym"];

/** A row of `[label, links]` for each kind of pointer. */
export function relations(synset, { all = false } = {}) {
  const rank = ({ type }) => (TELLING.includes(type) ? TELLING.indexOf(type) : TELLING.length);
  const shown = synset.relations.filter(({ type }) => all || TELLING.includes(type));
  const groups = Map.groupBy(shown.toSorted((a, b) => rank(a) - rank(b)), ({ type }) => type);
  return [...groups].map(([type, group]) => [
    type === "instance_hypernym" ? "instance of" : type.replaceAll("_", " "),
    [...new Set(group.map(({ name }) => name))].map((name) => synsetLink(name)),
  ]);
}
