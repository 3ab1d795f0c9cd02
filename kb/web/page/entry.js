// A word's page, and a synset's.
import { adding } from "./adding.js";
import { get } from "./api.js";
import { copyButton } from "./clipboard.js";
import { button, counted, few, fields, fill, h, joined, reveal } from "./dom.js";
import { evidence, WEIGHING } from "./evidence.js";
import { finding } from "./finding.js";
import { address, gloss, LEADS, placingAddress, POS_NAMES, relations, sourceMark, synsetLink, weight, wordLink, wordName } from "./lexicon.js";
import { marked } from "./offence.js";
import { empty, load } from "./states.js";

const FEW = 5;
const MANY = 24;
const TURNED_DOWN = { reject: "rejected for", related: "only related to" };

export async function entry({ rest: text, place }) {
  let found;
  try {
    found = await get("show", { text });
  } catch (error) {
    if (error.status === 404) return notFound(text, error.message);
    throw error;
  }
  const isSynset = !Array.isArray(found);
  const more = await (isSynset ? get("access") : verdictsOn(found));
  // After Back, the same elements still have open what was opened.
  const data = JSON.stringify([found, more]);
  if (place.data !== data) {
    Object.assign(place, { data, shown: isSynset ? synsetEntry(found, more) : wordEntries(text, found, more) });
  }
  return place.shown;
}

/** A server that keeps no verdicts refuses, and the entry is whole without them. */
async function verdictsOn(words) {
  const names = [...new Set(words.map(({ name }) => name))];
  return (await Promise.all(names.map((word) => get("reviews", { word }).catch(() => [])))).flat();
}

function wordEntries(text, words, reviews) {
  const link = ({ id, name, pos, offensive }) => wordLink(id, { label: `${name} (${POS_NAMES[pos]})`, offensive });
  const typed = text.normalize().toLowerCase().replace(/[\s_]+/g, " ").trim();
  const lemmas = words.filter(({ name }) => name !== typed && name !== wordName(typed.replace(/\.s$/, ".a")));
  const reading = [`Reading “${text}” `, lemmas.length < words.length && "also ", "as "];
  return [
    lemmas.length && h("p.parts", reading, joined(lemmas.map(link), " and "), "."),
    words.length > 1 && lemmas.length < words.length && h("p.parts", joined(words.map(link), " · ")),
    words.map((word) => wordEntry(word, reviews)),
  ];
}

/** Three words or more are likelier a description than a word that is lacking. */
async function notFound(text, message) {
  const [, miss, advice, names] = message.match(/^(.*)( Did you mean | Try )(.+)[?.]$/s) ?? [];
  const links = names?.split(/, | or /).map((name) => wordLink(name));
  const said = names ? empty(miss, advice, joined(links), message.at(-1)) : empty(message);
  if (/\.\d+$|%\d|-[nvasr]$/.test(text)) return said; // a synset was meant
  const define = h("a", { href: placingAddress({ word: text }) }, "Define it as a new word");
  const meanings = text.split(/\s+/).length > 2 && (await finding({ rest: text }).catch(() => {}));
  const find = !meanings && [", or ", h("a", { href: address("find", text) }, "find it by meaning")];
  return [said, h("p", define, find, "."), meanings];
}

function wordEntry(word, reviews) {
  const size = word.in_wordnet ? counted(word.senses.length, "sense") : "not in WordNet";
  const senses = word.senses.map((sense) =>
    h(
      "li",
      h("span.rank", String(sense.rank ?? "+")),
      h("div", gloss(sense, { examples: 1, action: copyMembers(sense) }), pointersAndProposals(sense, FEW)),
    ),
  );
  const href = placingAddress({ word: word.name, pos: word.pos.replace("x", "") });
  const add = h("a.meaning", { href }, "Define a new sense");
  return h(
    "article.columns",
    heading(marked(word.name, word.name, word.offensive), `${POS_NAMES[word.pos]} · ${size}`, word.senses, word.id),
    h("div", senses.length && h("ol.senses", senses), proposedFor(word), turnedDownFor(word, reviews), h("p", add)),
    h("aside", clusters(word.clusters), paraphrases(word.paraphrases)),
  );
}

function synsetEntry(synset, { read_only }) {
  const { id, name, lexname, pos, offensive, place } = synset;
  const title = place?.word ?? name;
  const describe = (now) => [
    gloss(now, { named: false, action: copyMembers(now) }),
    pointersAndProposals(now, MANY, { all: true }),
  ];
  const body = h("div", describe(synset));
  // If this fails, the form has still said what was recorded.
  const refresh = () => get("synset", { text: id }).then((now) => fill(body, describe(now)), () => {});
  return h(
    "article.columns",
    heading(marked(title, title, offensive), `${lexname ?? POS_NAMES[pos]} · ${id}`, [synset], title),
    body,
    !read_only && !place && adding(synset, refresh),
  );
}

const copyMembers = ({ members }) =>
  copyButton(() => members.join(", "), { class: "plain copy", title: "Copy these words" });

function heading(name, remark, synsets, target) {
  const href = `#/review?${new URLSearchParams({ target, min_weight: 0 })}`;
  const waits = ({ proposals, place, new_senses }) =>
    proposals.length || [place, ...new_senses].some((one) => one && !one.accepted);
  const isOpen = synsets.some(waits);
  return h(
    "div.heading",
    h("h1", name),
    h("span.remark", remark),
    isOpen && h("a", { href }, "Review the proposals"),
  );
}

function pointersAndProposals(synset, limit, options) {
  const [why, panel] = reasons();
  const proposals = synset.proposals.map(({ word, weight, offensive }) =>
    h("span.proposal", wordLink(word, { offensive }), why(word, synset.name, weight)),
  );
  const judged = (kind) =>
    (synset.rejected ?? [])
      .filter(({ verdict }) => verdict === kind)
      .map((review) => h("span", wordLink(review.word), " ", reviewedBy(review)));
  const pointers = relations(synset, options).map(([label, links]) => [label, few(links, limit)]);
  const { place } = synset;
  const standing = (one) => (one.accepted ? h("span.weight.accepted", "accepted") : weight(one.weight));
  const placed = (one) => h("span", wordLink(one.word, { offensive: one.offensive }), " ", standing(one));
  const newSenses = [...Map.groupBy(synset.new_senses, ({ source }) => source)].map(([source, some]) =>
    h("div", few(some.map(placed), limit), " ", sourceMark(source)),
  );
  return [
    fields(
      ...(place ? [[LEADS[place.relation], [synsetLink(place.name), " ", standing(place)]]] : pointers),
      ["new senses", newSenses],
      ["rejected", few(judged("reject"), limit)],
      ["only related", few(judged("related"), limit)],
      ["proposed", few(proposals, limit, " ")],
    ),
    panel,
  ];
}

const reviewedBy = ({ by, note }) => h("span.remark", `(${by}`, note && [": ", h("q", note)], ")");

function turnedDownFor(word, reviews) {
  const stands = (review) => review.verdict !== "accept" && !review.overruled_by;
  const rows = reviews
    .filter((review) => !(review.sense && review.verdict === "related")) // that is still among its senses
    .filter((review) => review.word === word.name && review.synset.endsWith(word.pos) && stands(review))
    .map((review) =>
      h(
        "div.meaning",
        [h(`b.${review.verdict}`, review.sense ? "rejected sense" : TURNED_DOWN[review.verdict]), " "],
        review.sense ? [review.sense.definition, " ", sourceMark(review.sense.source)] : [synsetLink(review.name), " ", review.definition],
        [" ", reviewedBy(review)],
      ),
    );
  return rows.length && h("section", h("h2", "Turned down"), few(rows, FEW, ""));
}

function proposedFor(word) {
  if (!word.proposed_for.length) {
    return !word.senses.length && empty("It has no senses, and is proposed for none.");
  }
  const rows = word.proposed_for.map((synset) => {
    const [why, panel] = reasons();
    const link = synsetLink(synset.name, { offensive: synset.offensive });
    const chip = h("span.proposal", link, why(word.id, synset.name, synset.weight));
    return h("div.meaning", chip, " ", synset.definition, panel);
  });
  return h("section", h("h2", "May also mean"), few(rows, FEW, ""));
}

/** A maker of buttons, and the one panel in which they show the reasons for their proposals. */
function reasons() {
  const panel = h("div.evidence", { hidden: true, "aria-live": "polite" });
  let pressed;
  const why = (word, synset, value) => {
    const toggle = async ({ currentTarget }) => {
      if (pressed) pressed.ariaExpanded = "false";
      pressed = pressed === currentTarget ? undefined : currentTarget;
      panel.hidden = !pressed;
      if (!pressed) return;
      pressed.ariaExpanded = "true";
      const build = async () => {
        const found = await get("explain", { word, synset });
        return [h("h3", `Why ${found.word} in ${found.synset}?`), evidence(found)];
      };
      const loading = load(panel, build, WEIGHING);
      reveal(panel);
      const scrolled = scrollY;
      await loading;
      if (scrollY === scrolled) reveal(panel); // it has grown, and the user has not moved on
    };
    const label = `${value.toFixed(2)}: why ${word} in ${synset}?`;
    return button([weight(value), " why"], toggle, { "aria-expanded": "false", "aria-label": label });
  };
  return [why, panel];
}

function clusters(all) {
  const isJudged = all.every((cluster) => cluster.offensive_words);
  const offensive = all.flatMap((cluster) => cluster.offensive_words ?? []);
  const link = (name) => wordLink(name, { offensive: isJudged ? offensive.includes(name) : undefined });
  const words = (names) => few(names.map(link), MANY / 2);
  const isAlone = (cluster) => cluster.words.length < 2 && !cluster.synsets.length;
  const item = ({ words: names, synsets: [synset] }) =>
    h("li", words(names), synset && h("span.aligned", " ≈ ", synsetLink(synset)));
  return [...Map.groupBy(all, (cluster) => cluster.inventory)].map(([inventory, some]) =>
    h(
      "section",
      h("h2", inventory === "default" ? "Clusters" : `Clusters of ${inventory}`),
      h("ul.clusters", some.filter((cluster) => !isAlone(cluster)).map(item)),
      fields(["alone", words(some.filter(isAlone).flatMap((cluster) => cluster.words))]),
    ),
  );
}

function paraphrases(all) {
  // A source without scores gives every pair one weight, which says nothing.
  const isScored = new Set(all.map((one) => one.weight)).size > 1;
  const items = all.map((one) =>
    h("span", wordLink(one.word, { offensive: one.offensive }), isScored && [" ", weight(one.weight)]),
  );
  return h("section", h("h2", "Paraphrases"), all.length ? h("p", few(items, MANY)) : empty("None."));
}
