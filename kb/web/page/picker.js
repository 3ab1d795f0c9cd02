// Choosing a new sense's place: one of those computed, one near them, or one that is searched for.
import { get } from "./api.js";
import { button, fill, form, h, isFocusFree, labelled } from "./dom.js";
import { evidence, WEIGHING } from "./evidence.js";
import { LEADS, newSynsetRelation, POS_NAMES, weight } from "./lexicon.js";
import { empty, load } from "./states.js";
import { lineage, taxonomy } from "./taxonomy.js";

const SHOWN = 5;
const FOUND = 8;

const isSame = (a, b) => a.synset === b.synset && a.relation === b.relation;

/** The `list` of places, and what is `around` the chosen one. `onChoose` is told at once.
 * `texts` gives the sense's definition and examples as they are then. */
export function picker(word, places, chosen, onChoose, texts) {
  const pos = chosen.synset.at(-1);
  const offered = places.slice(0, SHOWN);
  const own = h("li");
  const buttons = offered.map((place, at) => button(label(place, String(at + 1)), () => choose(place)));
  const relations = [newSynsetRelation(chosen.synset), "synonym"].map((relation) =>
    button(relation === "synonym" ? "A synonym in it" : "A new synset", () => choose({ ...chosen, relation }), {
      value: relation,
    }),
  );
  const tree = h("div");
  const reasons = h("div");
  const why = h("details", { ontoggle: explain }, h("summary", "Why here?"), reasons);

  function explain() {
    const { definition, examples: example } = texts();
    const ask = () => get("explain", { word, synset: chosen.synset, definition, example });
    if (why.open) load(reasons, async () => evidence(await ask()), WEIGHING);
  }

  function choose(place) {
    chosen = offered.find((one) => isSame(one, place)) ?? { ...place, weight: undefined };
    onChoose(chosen);
    explain();
    return draw();
  }

  async function moveTo({ id, name, definition }) {
    await choose({ synset: id, name, definition, relation: chosen.relation });
    if (isFocusFree()) tree.querySelector(".here")?.focus(); // the button that had it is gone
  }

  function draw() {
    const place = chosen;
    const showOwn = () =>
      fill(own, !offered.some((one) => isSame(one, place)) && h("div", { "aria-current": "true" }, label(place)));
    buttons.forEach((one, at) => (one.ariaPressed = String(isSame(offered[at], place))));
    for (const one of relations) one.ariaPressed = String(one.value === place.relation);
    showOwn();
    return load(tree, async () => {
      const line = await lineage(place.synset);
      place.definition ??= line[0].definition;
      if (place === chosen) showOwn();
      return taxonomy(line, word, place.relation, moveTo);
    });
  }

  draw();
  return {
    list: h("ol.places", { "aria-label": "Places" }, buttons.map((one) => h("li", one)), own),
    around: [h("div.row.relations", { role: "group", "aria-label": "Relation" }, relations), tree, why, searching(pos, moveTo)],
    press: (number) => buttons[number - 1]?.click(),
  };
}

const label = (place, key) => [
  h("span", key && [h("kbd", key), " "], `${LEADS[place.relation]} `, h("b", place.name), " "),
  place.weight === undefined ? h("span.weight", "chosen by hand") : weight(place.weight),
  h("span.remark", " ", place.definition),
];

function searching(pos, choose) {
  const input = h("input", { required: true, maxlength: 200, placeholder: "a word, a synset or a description" });
  const results = h("div", { "aria-live": "polite" });
  const option = (synset) => {
    const take = () => {
      fill(results);
      choose(synset);
    };
    return h("li", button([h("b", synset.name), h("span.remark", " ", synset.definition)], take));
  };
  const build = async () => {
    const found = await synsetsFor(input.value, pos);
    return found.length ? h("ul.places", found.map(option)) : empty(`That names no ${POS_NAMES[pos]} of WordNet.`);
  };
  const fields = [labelled("Another place", input), h("button", "Search")];
  return [form("form.row.wide", () => load(results, build), fields), results];
}

/** WordNet's synsets that a text names, or else those that it describes. */
async function synsetsFor(text, pos) {
  const found = await get("show", { text, pos }).catch((error) => (error.status === 404 ? [] : Promise.reject(error)));
  const named = Array.isArray(found) ? found.flatMap(({ senses }) => senses) : [found];
  const usable = (synsets) => synsets.filter((synset) => synset.pos === pos && !synset.source);
  return usable(usable(named).length ? named : await get("find", { text, pos, top: FOUND }));
}
