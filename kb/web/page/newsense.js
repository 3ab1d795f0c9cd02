// A new sense under review. What the reviewer changes stays with it until a verdict is saved.
import { fill, h } from "./dom.js";
import { LEADS, newSynsetRelation, POS_NAMES, sourceMark, synsetLink, wordLink } from "./lexicon.js";
import { draft, keepDraft } from "./notes.js";
import { picker } from "./picker.js";
import { typedFrom, worded, wording } from "./wording.js";

export const senseDraft = ({ id }) => ({ word: id, synset: "" });

/** The picker and the `fields` for the sense of a proposal or verdict, and what they have `said`. */
export function editing({ word, synset, name, definition, relation, sense, places = [] }, by, onChoose) {
  const place = places[0] ?? { synset, name, definition, relation: relation ?? newSynsetRelation(synset) };
  const choice = JSON.parse(draft(by, senseDraft(sense))) ?? { ...typedFrom(sense), place };
  const save = () => keepDraft(by, senseDraft(sense), JSON.stringify(choice));
  const choose = (chosen) => {
    choice.place = chosen;
    onChoose?.(chosen);
    save();
  };
  const chooser = picker(word, places, choice.place, choose, () => worded(choice));
  onChoose?.(choice.place);
  const said = () => ({ sense: sense.id, synset: choice.place.synset, relation: choice.place.relation, ...worded(choice) });
  return { ...chooser, fields: wording(choice, save), said, save };
}

/** As `editing`, with the desk's `card`. */
export function newSense(proposal, by) {
  const { word, synset, sense, offensive, in_wordnet } = proposal;
  const question = h("h2.question");
  const editor = editing(proposal, by, ({ relation, name }) =>
    fill(question, "Is ", wordLink(word, { offensive }), ` ${LEADS[relation]} `, synsetLink(name), "?"),
  );
  const { fields, list } = editor;
  fields.addEventListener("keydown", (event) => {
    const isDone = event.key === "Escape" || (event.key === "Enter" && event.target.name !== "examples");
    if (!isDone || event.isComposing) return;
    event.preventDefault();
    event.target.blur();
  });
  const news = `A new ${in_wordnet ? "sense of this " : ""}${POS_NAMES[synset.at(-1)]} `;
  const keys = h("span.hint", h("kbd", "d"), " rewords it, a number moves it. ");
  return {
    ...editor,
    card: [question, h("p.remark", news, sourceMark(sense.source)), fields, list, h("p.remark", keys, "Reject drops the whole sense.")],
    press: (key) => (key === "d" ? fields.querySelector("textarea").focus() : editor.press(Number(key))),
  };
}
