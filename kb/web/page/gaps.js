// The words and senses of a text that the knowledge base lacks, as `kb gaps` gives them.
import { post } from "./api.js";
import { counted, h } from "./dom.js";
import { LEADS, placingAddress, POS_NAMES, synsetLink, weight } from "./lexicon.js";
import { marked } from "./offence.js";
import { empty } from "./states.js";

export async function gaps(text) {
  const found = text.trim() ? await post("gaps", { text }) : [];
  return [h("h2", "Gaps"), found.length ? h("ol.gaps", found.map(gap)) : empty("Every word of this text has a known sense.")];
}

function gap({ word, pos, lacks, count, senses }) {
  const sense = ({ sentences, place }) => {
    const href = placingAddress({ word, pos, examples: sentences.join("\n") });
    const likely = place && [`Perhaps ${LEADS[place.relation]} `, synsetLink(place.name), " ", weight(place.weight), " · "];
    return [sentences.map((sentence) => h("p.example", `“${sentence}”`)), h("p.meaning", likely, h("a", { href }, `Define ${word}`))];
  };
  const remark = `${POS_NAMES[pos]} · ${lacks === "word" ? "an unknown word" : "an unknown sense"} · ${counted(count, "use")}`;
  return h("li", h("p", h("b.members", marked(word, word)), " ", h("span.remark", remark)), senses.map(sense));
}
