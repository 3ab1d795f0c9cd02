// A place within the taxonomy around it. Any synset there can be chosen in its stead.
import { get } from "./api.js";
import { button, few, h } from "./dom.js";
import { gloss } from "./lexicon.js";
import { marked } from "./offence.js";

const ABOVE = 3;
const BESIDE = 8;

const related = (synset, ...types) => synset.relations.filter(({ type }) => types.includes(type));

/** A synset, and then its first hypernym, and so on upwards. */
export async function lineage(id) {
  const line = [await get("synset", { text: id })];
  while (line.length <= ABOVE) {
    const [parent] = related(line.at(-1), "hypernym", "instance_hypernym");
    if (!parent) break;
    line.push(await get("synset", { text: parent.id }));
  }
  return line;
}

/** The tree of a `lineage`, with the word where the `relation` puts it. */
export function taxonomy([synset, ...above], word, relation, choose) {
  const node = (one) => {
    const label = marked(one.name, one.name.replace(/\.\w\.\d+$/, ""), one.offensive);
    return button(label, () => choose(one), { class: "plain", title: one.definition });
  };
  const added = h("b.added", `+${word}`);
  const beside = related(synset, "hyponym", "similar_to").map(node);
  const place = h(
    "li",
    h("div.here", { tabindex: -1 }, gloss(synset, { examples: 0, action: relation === "synonym" && added })),
    h("ul", relation !== "synonym" && h("li", added), beside.length && h("li", few(beside, BESIDE))),
  );
  return h("ul.taxonomy", above.reduce((below, one) => h("li", node(one), h("ul", below)), place));
}
