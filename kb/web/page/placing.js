// A word is entered with its definition, and accepted at one of its places.
import { get, post } from "./api.js";
import { button, few, fill, form, h, labelled, present, reveal, select } from "./dom.js";
import { placeOf, POS_NAMES, senseName, synsetLink, wordLink } from "./lexicon.js";
import { LONGEST_NOTE } from "./notes.js";
import { picker } from "./picker.js";
import { CHANGED_SINCE, obstacle, record, takeBack } from "./recording.js";
import { nameField, reviewer, setReviewer } from "./reviewer.js";
import { empty, load } from "./states.js";
import { keep } from "./storage.js";
import { worded, wording } from "./wording.js";

const { x: _, ...PARTS_OF_SPEECH } = POS_NAMES;
const BLANK = { word: "", pos: "", definition: "", examples: "", synonyms: "", note: "" };

/** The address may fill the fields. What is typed is kept for that address. */
export async function placing({ query, place }) {
  const { read_only } = await get("access");
  return (place.shown ??= view(`kb.sense ${query}`, Object.fromEntries(query), read_only));
}

function view(key, given, isReadOnly) {
  const typed = { ...BLANK, ...given, ...JSON.parse(sessionStorage.getItem(key)) };
  const save = () => keep(sessionStorage, key, JSON.stringify(typed));
  const results = h("div");
  const side = h("aside");
  const bound = (name, control) => {
    control.value = typed[name];
    control.addEventListener("input", () => {
      typed[name] = control.value;
      save();
    });
    return control;
  };
  const word = bound("word", h("input", { required: true, maxlength: 200, autocapitalize: "none", autocomplete: "off" }));
  const pos = bound("pos", select({}, { "": "any", ...PARTS_OF_SPEECH }));
  const note = bound("note", h("input", { maxlength: LONGEST_NOTE }));
  const fields = wording(typed, save);
  (typed.word ? fields.querySelector("textarea") : word).toggleAttribute("autofocus", !typed.definition);

  // Places that were found for one word must not be accepted for another.
  const forget = () => {
    fill(side);
    return load(results, () => []);
  };
  for (const control of [word, pos]) control.addEventListener("input", forget);

  async function places() {
    const asked = { word: typed.word, pos: typed.pos || undefined, ...worded(typed) };
    const found = await post("place", asked);
    const known = await get("words", { text: found.word, pos: found.pos }).catch(() => []);
    if (asked.word !== typed.word) return [];
    let chosen = found.places[0];
    const chooser = picker(typed.word, found.places, chosen, (one) => (chosen = one), () => worded(typed));
    const verdict = () => ({ word: typed.word, note: typed.note, synset: chosen.synset, relation: chosen.relation, ...worded(typed) });
    fill(side, h("section.evidence", h("h2", "In the taxonomy"), chooser.around));
    const accept = isReadOnly ? empty("This server is read-only, so it records no verdicts.") : accepting(verdict, note);
    const listed = found.listed && h("p.notice", "WordNet seems to have this sense already, as ", synsetLink(found.listed), ".");
    return [listed, knownSenses(known), h("h2", "Places"), chooser.list, accept];
  }

  const find = () => {
    fill(side);
    return load(results, places, "Finding its places…");
  };
  const submit = async () => {
    await find();
    reveal(results.querySelector(".places li") ?? results);
  };
  if (typed.word && typed.definition) find();
  const top = h("div.row.wide", labelled("Word", word), labelled("Part of speech", pos));
  return h(
    "article.columns",
    h("div.heading", h("h1", "A new word or sense")),
    h("div", form("form", submit, top, fields, h("div.row", h("button.primary", "Find places"))), results),
    side,
  );
}

/** So that nobody enters what is there already. */
function knownSenses(words) {
  const line = (sense) => h("div.meaning", senseName(sense), " ", sense.definition);
  const lines = words.flatMap(({ senses }) => senses.map(line));
  return lines.length && [h("h2", "Its senses so far"), few(lines, 3, "")];
}

/** `describe` gives the sense and its place as they are then. */
function accepting(describe, note) {
  const outcome = h("div", { "aria-live": "polite" });
  let recorded; // which a second Accept replaces
  let isBusy = false;

  async function accept(verdict, seen) {
    if (isBusy) return;
    isBusy = true;
    try {
      const review = (recorded = await record(verdict, seen));
      const replaced = seen.find(({ by }) => by === review.by);
      const link = wordLink(review.word, { label: review.form ?? review.word, offensive: review.offensive });
      const undoButton = button("Undo", () => undo(review, replaced), { class: "plain" });
      const said = ["Accepted ", link, placeOf(review), ". "];
      present(outcome, h("p", { role: "status" }, said, undoButton));
    } catch (error) {
      present(outcome, obstacle(error, (reviews = seen) => accept(verdict, reviews), () => fill(outcome)));
    } finally {
      isBusy = false;
    }
  }

  async function undo(review, replaced) {
    try {
      const isUndone = await takeBack(review, replaced);
      recorded = undefined;
      fill(outcome, h("p", { role: "status" }, isUndone ? "Taken back." : CHANGED_SINCE));
    } catch (error) {
      outcome.append(obstacle(error, () => undo(review, replaced)));
    }
  }

  const submit = (given) => {
    setReviewer(given.get("name"));
    const verdict = { ...describe(), verdict: "accept", by: reviewer(), sense: recorded?.sense.id };
    accept(verdict, recorded ? [recorded] : []);
  };
  const fields = [labelled("Note", note), nameField(reviewer() && { value: reviewer() }), h("button.primary", "Accept")];
  return [form("form.row.wide", submit, fields), outcome];
}
