// Recording a verdict and taking it back, so that none is overruled unseen or misreported.
import { get, post, remove } from "./api.js";
import { button, h } from "./dom.js";
import { LEADS } from "./lexicon.js";
import { alarm, failure } from "./states.js";

const wasRefused = (error) => error.status < 500;

const prefixed = (prefix, error) => Object.assign(error, { message: `${prefix} ${error.message}` });

/** Give the verdict as it was recorded. `seen` are the pair's verdicts that the reviewer knows. */
export async function record(verdict, seen = []) {
  const times = seen.map(({ at }) => at);
  try {
    return await post("reviews", { ...verdict, seen: times });
  } catch (error) {
    if (wasRefused(error)) throw prefixed("Not saved.", error);
    // It may be only the answer that was lost.
    const { synset, by } = verdict;
    const mine = await get("reviews", { synset, by }).catch(() => {
      throw prefixed("It is not known whether this was saved. Repeating it is safe.", error);
    });
    const saved = mine.find((one) => !times.includes(one.at) && isSame(one, verdict));
    if (saved) return saved;
    throw prefixed("Not saved.", error);
  }
}

function isSame(review, { word, verdict, note, definition }) {
  const plain = (text) => (text ?? "").normalize().trim().replace(/\s+/g, " ");
  const isWord = review.word === plain(word).toLowerCase() && plain(review.sense?.definition) === plain(definition);
  return isWord && review.verdict === verdict && plain(review.note) === plain(note);
}

/** A recorded verdict as `record` takes it. `new` keeps the word from being read as another. */
export function again({ word, form, synset, verdict, note, by, relation, sense }) {
  const { id, definition, examples, synonyms } = sense ?? {};
  return { word: form ?? word, synset, verdict, note, by, new: true, relation, sense: id, definition, examples, synonyms };
}

/** Whether two verdicts or proposals are on one word in one synset, or on one new sense. */
export const isOnSame = (a, b) =>
  a.sense || b.sense ? a.sense?.id === b.sense?.id : a.word === b.word && a.synset === b.synset;

/** Remove a verdict, or put back the one that it `replaced`. False if it has changed since. */
export async function takeBack(review, replaced) {
  const { word, synset, by } = review;
  try {
    const now = (await get("reviews", { word, by })).find((one) => isOnSame(one, review));
    if (now && now.at !== review.at) return false;
    if (now) await (replaced ? post("reviews", again(replaced)) : removeOnce({ word, synset, by, sense: review.sense?.id }));
    return true;
  } catch (error) {
    throw prefixed(wasRefused(error) ? "Not undone." : "This may not be undone yet. Try again.", error);
  }
}

const removeOnce = (pair) =>
  remove("reviews", pair).catch((error) => {
    if (error.status !== 404) throw error; // else it has just been taken back
  });

export const CHANGED_SINCE = "That verdict has been changed in another tab since, so it was kept.";

/** Why a verdict was not recorded. `retry` may be given the verdicts that it is to overrule. */
export function obstacle(error, retry, giveUp) {
  if (error.status === 401) return failure(error, () => retry());
  if (!error.reviews) return alarm(error.message);
  const line = ({ by, verdict, note, sense, relation, name }) => {
    const place = sense && relation && ` as ${LEADS[relation]} ${name} (${sense.definition})`;
    return h("li", h("b", by), ": ", h(`b.${verdict}`, verdict), place, note && [" ", h("q", note)]);
  };
  const what = error.reviews[0].sense ? "sense has already been decided" : "word has already been decided for this synset";
  return h(
    "div.ask",
    { role: "alertdialog", "aria-label": "Already decided" },
    h("p", `This ${what}:`),
    h("ul", error.reviews.map(line)),
    h(
      "div.row",
      button("Record mine anyway", () => retry(error.reviews)),
      button("Leave it", giveUp, { autofocus: true }),
    ),
  );
}
