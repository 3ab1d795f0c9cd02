// The first page: where to begin, and what the knowledge base holds.
import { get } from "./api.js";
import { fields, h, joined } from "./dom.js";
import { address, synsetLink, wordLink } from "./lexicon.js";
import { empty, load } from "./states.js";

const MEANING = "a person who collects stamps";

export function home() {
  const held = h("div");
  load(held, contents);
  const examples = [wordLink("bug"), wordLink("leaves"), wordLink("run.n"), synsetLink("rule.n.01")];
  return h(
    "article.home",
    h("h1", "WordNet and its paraphrases"),
    h(
      "ul",
      h("li", "Look up a word or a synset in the box above: ", joined(examples), "."),
      h("li", "Or describe a meaning there, such as ", h("a", { href: address("find", MEANING) }, MEANING), "."),
      h("li", h("a", { href: "#/place" }, "Define a new word"), ", and see where in WordNet it belongs."),
      h("li", h("a", { href: "#/text" }, "Paste a text"), " for each word's sense and substitutes, and what WordNet lacks."),
      h("li", h("a", { href: "#/review" }, "Review"), " the words and senses proposed for WordNet."),
      h("li", h("a", { href: "#/api" }, "Call the API"), " from a program in any language."),
    ),
    held,
  );
}

async function contents() {
  // It starts a Neo4j that has stopped, unlike `status`.
  const isWell = await get("health").catch(() => false);
  const { running, sources, computed } = await get("status");
  if (!running && !isWell) throw new Error("Neo4j is not running. `kb server start` starts it, or says why not.");
  if (!sources.length) return running && empty("Nothing is loaded yet. Run `kb load`, and reload this page.");
  const names = (items) => joined(items.map(({ name }) => name));
  const made = (kind, command) => {
    const some = computed.filter((one) => one.kind === kind);
    return some.length ? names(some) : ["none yet: run ", h("code", command)];
  };
  return [
    h("h2", "In this knowledge base"),
    fields(
      ["sources", names(sources)],
      ["proposals", made("model", "kb predict")],
      ["clusters", made("inventory", "kb cluster")],
    ),
  ];
}
