// The form on a synset's page that adds a word to it, as an accepted verdict.
import { button, fill, form, h, labelled, present } from "./dom.js";
import { wordLink } from "./lexicon.js";
import { LONGEST_NOTE } from "./notes.js";
import { CHANGED_SINCE, obstacle, record, takeBack } from "./recording.js";
import { nameField, reviewer, setReviewer } from "./reviewer.js";

/** `refresh` shows the synset as it then is. */
export function adding(synset, refresh) {
  const word = h("input", { required: true, maxlength: 200, autocapitalize: "none", autocomplete: "off" });
  const note = h("input", { maxlength: LONGEST_NOTE });
  const name = nameField(reviewer() && { value: reviewer() });
  const outcome = h("div", { "aria-live": "polite" });
  const dismiss = () => {
    fill(outcome);
    word.focus();
  };
  let isBusy = false;

  async function add(verdict, seen = []) {
    if (isBusy) return;
    isBusy = true;
    try {
      const review = await record(verdict, seen);
      // The next word may have been begun meanwhile.
      if (word.value === verdict.word && note.value === verdict.note) word.value = note.value = "";
      const replaced = seen.find(({ by }) => by === review.by);
      const link = wordLink(review.word, { label: review.form ?? review.word, offensive: review.offensive });
      const undoButton = button("Undo", () => undo(review, replaced), { class: "plain" });
      present(outcome, h("p", { role: "status" }, "Added ", link, ". ", undoButton));
      refresh();
    } catch (error) {
      const retry = (reviews = seen) => add(verdict, reviews);
      present(outcome, error.status === 404 ? unknown(error, verdict) : obstacle(error, retry, dismiss));
    } finally {
      isBusy = false;
    }
  }

  const unknown = (error, verdict) =>
    h(
      "div.ask",
      { role: "alertdialog", "aria-label": "Unknown word" },
      h("p", error.message.replace(/ To add it, give --new\.$/, "")),
      h(
        "div.row",
        button("Add it as a new word", () => add({ ...verdict, new: true })),
        button("Correct it", dismiss, { autofocus: true }),
      ),
    );

  async function undo(review, replaced) {
    try {
      const isUndone = await takeBack(review, replaced);
      fill(outcome, h("p", { role: "status" }, isUndone ? "Taken back." : CHANGED_SINCE));
      refresh();
    } catch (error) {
      outcome.append(obstacle(error, () => undo(review, replaced)));
    }
  }

  const submit = (given) => {
    setReviewer(given.get("name"));
    add({ word: word.value, synset: synset.id, relation: "synonym", verdict: "accept", note: note.value, by: reviewer() });
  };
  const fields = [labelled("Word", word), labelled("Note", note), name, h("button.primary", "Add")];
  return h("aside", h("section", h("h2", "Add a word"), form("form.prompt", submit, fields), outcome));
}
