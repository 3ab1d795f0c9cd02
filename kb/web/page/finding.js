// The synsets that a description fits, as `kb find` gives them.
import { get } from "./api.js";
import { h } from "./dom.js";
import { gloss, weight } from "./lexicon.js";
import { empty } from "./states.js";

export async function finding({ rest: text }) {
  const found = await get("find", { text });
  const item = (synset, at) =>
    h("li", h("span.rank", String(at + 1)), h("div", gloss(synset, { examples: 1, action: weight(synset.score) })));
  return h(
    "article",
    h("div.heading", h("h1", "By meaning"), h("q.remark", text)),
    found.length ? h("ol.senses", found.map(item)) : empty("Nothing fits that description."),
  );
}
