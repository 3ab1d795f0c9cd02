// Notes that are typed and not yet saved. Each stays with its word and synset until it is.
import { h } from "./dom.js";
import { keep } from "./storage.js";

export const LONGEST_NOTE = 10000;

const LOOSE = "kb.note"; // typed while no proposal was shown

const keyOf = (by, { word, synset, sense }) => `kb.note ${JSON.stringify([by, word, sense?.id ?? synset])}`;

export const draft = (by, pair) => localStorage.getItem(keyOf(by, pair));

export const keepDraft = (by, pair, text) => keep(localStorage, keyOf(by, pair), text);

/** The desk's field. What is typed between two proposals goes with the one that shows next. */
export class Notepad {
  input = h("input", { maxlength: LONGEST_NOTE, placeholder: "Kept with the next verdict" });
  #by;
  #proposal;

  constructor() {
    this.input.value = sessionStorage.getItem(LOOSE) ?? "";
    this.input.addEventListener("input", () => this.#save());
    this.input.addEventListener("keydown", ({ key, isComposing }) => {
      if (!isComposing && (key === "Enter" || key === "Escape")) this.input.blur();
    });
  }

  /** Give the note, and clear the field. The note stays a draft of its proposal. */
  close() {
    if (!this.#proposal) return "";
    const note = this.input.value;
    this.#proposal = undefined;
    this.input.value = "";
    return note.trim();
  }

  open(by, proposal) {
    this.close();
    [this.#by, this.#proposal] = [by, proposal];
    const text = [draft(by, proposal), this.input.value].filter(Boolean).join(" ");
    if (text !== this.input.value) this.input.value = text; // which would move the caret
    keep(sessionStorage, LOOSE, "");
    this.#save();
  }

  #save() {
    if (this.#proposal) keepDraft(this.#by, this.#proposal, this.input.value);
    else keep(sessionStorage, LOOSE, this.input.value);
  }
}
