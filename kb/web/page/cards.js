// What the desk shows of a walk: the question, the latest steps, and the summary.
import { button, counted, few, fields, h, number } from "./dom.js";
import { gloss, memberLink, placeOf, relations, synsetLink, weight, wordLink, wordName } from "./lexicon.js";
import { marked } from "./offence.js";
import { empty } from "./states.js";

const RECENT = 5;

const waitInAll = ({ waiting }) => `${number(waiting)} ${waiting === 1 ? "waits" : "wait"} in all`;

export const progress = (walk) =>
  h("p.remark", `${number(walk.at + 1)} of ${number(walk.queue.length)} · ${waitInAll(walk)}`);

export function question(walk) {
  const { proposal } = walk;
  const offensive_members = [...walk.synset.offensive_members, ...proposal.offensive_members];
  const synset = { ...walk.synset, offensive_members };
  const word = wordLink(proposal.word, { offensive: proposal.offensive });
  const neighbour = (text) => {
    const [, relation, name] = text.match(/^(\S+) (.+)$/);
    return h("span", `${relation.replaceAll("_", " ")} `, synsetLink(name));
  };
  return [
    h("h2.question", "Does ", word, " belong here? ", weight(proposal.weight)),
    gloss(synset, { examples: 2 }),
    fields(
      ...relations(synset).map(([label, links]) => [label, few(links, 3)]),
      ["paraphrase of", few(proposal.via.map((id) => memberLink(synset, wordName(id), id)), 8)],
      ["already in", few(proposal.neighbours.map(neighbour), 3)],
      ["new", !proposal.in_wordnet && "WordNet lacks this word"],
    ),
  ];
}

export function company({ company, by }) {
  const names = company.map((name) => (name === by ? `${name}, in another tab,` : name));
  const verb = names.length > 1 ? "are" : "is";
  return names.length && h("p.notice", `${names.join(" and ")} ${verb} reviewing this synset too.`);
}

export const latestSteps = ({ steps, queue }) =>
  steps.slice(-RECENT).reverse().map(({ at, note, review }) => {
    const { word, name, offensive } = queue[at];
    const place = review ? placeOf(review) : [" for ", synsetLink(name)];
    const verdict = review?.verdict ?? "skip";
    return h(
      "li",
      [h(`b.${verdict}`, verdict), " ", marked(word, word, offensive), place],
      note && [" ", h("q", note), !review && " stays with it as a draft"],
    );
  });

export function summary(walk, restart) {
  if (!walk.queue.length) return empty("Nothing is left to review. A lower weight may find more.");
  const saved = (verdict) => walk.steps.filter(({ review }) => review?.verdict === verdict).length;
  const counts = ["accept", "reject", "related"].map((verdict) => `${verdict} ${saved(verdict)}`);
  const others = walk.leftToOthers.size;
  const end = walk.total > walk.queue.length ? "That was the last of these." : "That was the last one.";
  return [
    h("h2.question", walk.proposal ? "Stopped." : end),
    h("p", `Saved: ${counts.join(", ")}. ${waitInAll(walk)}.`),
    others && h("p", `${counted(others, "proposal")} went to other reviewers.`),
    h("div.row", button("Load the queue again", restart), h("a", { href: "#/verdicts" }, "See the verdicts")),
  ];
}
