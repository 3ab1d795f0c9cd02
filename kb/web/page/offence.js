// The mark beside a word that offends.
import { post } from "./api.js";
import { h } from "./dom.js";

const BATCH = 5000;
const LONGEST = 200;

const asked = new Map(); // for each word, the promise of the set that has it if it offends
let batch;

/** Content with a mark if it is `offensive`. If that is not known, the server judges the `word`. */
export function marked(content, word, offensive) {
  const holder = h("span", content);
  const mark = (label) => holder.append(" ", h("small.offensive", label));
  if (offensive) mark("offensive");
  else if (offensive === undefined && word.length <= LONGEST) {
    screen(word).then((found) => found.has(word) && mark("can be offensive"));
  }
  return holder;
}

/** All the words of one view go in one call. */
function screen(word) {
  if (asked.has(word)) return asked.get(word);
  if (!batch || batch.words.length === BATCH) {
    const words = [];
    batch = { words, answer: Promise.resolve(words).then(ask) };
  }
  batch.words.push(word);
  asked.set(word, batch.answer);
  return batch.answer;
}

async function ask(words) {
  batch = undefined;
  const forget = () => words.forEach((word) => asked.delete(word)); // the next view asks again
  return new Set(await post("offensive", { words }).catch(forget));
}
