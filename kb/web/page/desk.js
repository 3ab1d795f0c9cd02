// One proposal at a time, with the keys of `kb review`, beside the evidence.
import { get } from "./api.js";
import { company, latestSteps, progress, question, summary } from "./cards.js";
import { button, fill, h, isChord, isTyping, labelled, present, reveal } from "./dom.js";
import { evidence, WEIGHING } from "./evidence.js";
import { newSense } from "./newsense.js";
import { Notepad } from "./notes.js";
import { CHANGED_SINCE, obstacle } from "./recording.js";
import { alarm, empty, failure, load, waiting } from "./states.js";

const VERDICTS = { a: "accept", r: "reject", l: "related" };
const KEYS = { ...VERDICTS, s: "skip", k: "skip synset", e: "explain", n: "note", u: "undo", q: "quit" };
const SENSE_KEYS = /^[d1-5]$/; // they change a new sense, and record nothing
const RENEWAL = 15000; // milliseconds between claims of the same synset

// A desk that was left may still be saving, and the next must not show the walk before it is done.
let turn = Promise.resolve();
const inTurn = (work) => (turn = turn.then(work, work));

let renewClaim; // that of the latest desk
setInterval(() => inTurn(renewClaim), RENEWAL);
document.addEventListener("visibilitychange", () => inTurn(renewClaim));

/** `open` gives the walk. The note takes its letters from the start, so they are never keys. */
export function desk(open, restart) {
  const card = h("div.card", { "aria-live": "polite" }, waiting());
  const others = h("div", { "aria-live": "polite" });
  const trouble = h("div");
  const history = h("ol.history", { "aria-label": "Latest steps" });
  const reasons = h("div");
  const notepad = new Notepad();
  const noteField = labelled("Note", notepad.input);
  const buttons = Object.entries(KEYS).map(([key, label]) =>
    button([h("kbd", key), " ", label], (event) => click(event, key), { class: VERDICTS[key], "data-key": key }),
  );
  const controls = h("div.controls", noteField, h("div.keys", buttons));
  const side = h("aside.evidence", { hidden: true });
  const root = h("div.columns.desk", h("div", card, controls, others, trouble), side, history);
  let walk;
  let sense; // the new sense that is shown
  let isBusy;
  let hasQuit = false;
  let isExpanded = false;
  let explaining = Promise.resolve();

  function allows(key) {
    if (key === "n") return !noteField.hidden;
    if (key === "u") return walk?.steps.length > 0;
    return Boolean(walk?.proposal && !hasQuit && (walk.by || !VERDICTS[key]));
  }

  function click({ currentTarget, detail: clicks }, key) {
    if (clicks) currentTarget.blur(); // or a space, meant to scroll, would press it again
    // The second half of a double click would judge a proposal that was not read.
    if (clicks < 2 || !VERDICTS[key]) press(key);
  }

  function press(key, seen) {
    if (!allows(key)) return;
    if (key === "n") return notepad.input.focus();
    if (isBusy) return;
    if (key === "e") {
      side.querySelector("summary")?.click();
      return reveal(side);
    }
    busy(true);
    const note = notepad.close();
    inTurn(() => step(key, note, seen));
  }

  async function step(key, note, seen) {
    let remark;
    try {
      if (VERDICTS[key]) await walk.judge(VERDICTS[key], note, seen, sense);
      else if (key === "s") walk.skip(note);
      else if (key === "k") walk.skipSynset(note);
      else if (key === "u" && !(await walk.undo())) remark = h("p.notice", { role: "alert" }, CHANGED_SINCE);
    } catch (error) {
      if (!root.isConnected) return;
      resume();
      return present(trouble, obstacle(error, (reviews = seen) => press(key, reviews), () => press("s")));
    }
    hasQuit = key === "q";
    await advance();
    reveal(card.firstElementChild); // the user may have scrolled down to the evidence
    if (remark) present(trouble, remark);
  }

  /** The keys stay dead until the next proposal shows, so none can judge what was not seen. */
  async function advance() {
    fill(trouble);
    try {
      walk ??= await open();
      if (!root.isConnected) return;
      fill(history, latestSteps(walk));
      if (!hasQuit) await walk.settle();
      if (hasQuit || !walk.proposal) await walk.release();
    } catch (error) {
      return interrupt(error);
    }
    if (root.isConnected) show();
  }

  function interrupt(error) {
    const retry = () => {
      fill(card, waiting());
      fill(trouble);
      inTurn(advance);
    };
    controls.hidden = !walk;
    side.hidden = true;
    if (!walk) return present(card, failure(error, retry));
    fill(card, empty("Your steps are kept, but the next proposal cannot be shown."));
    // A server that has come back read-only takes no claim, so the walk cannot go on.
    const action = error.status === 403 ? button("Load the queue again", restart) : button("Try again", retry);
    present(trouble, error.status === 401 ? failure(error, retry) : alarm(error.message, action));
  }

  function busy(value) {
    isBusy = value;
    root.ariaBusy = String(value);
  }

  function resume() {
    busy(false);
    if (walk.by && walk.proposal && !hasQuit) notepad.open(walk.by, walk.proposal);
  }

  function show() {
    const proposal = !hasQuit && walk.proposal;
    const wasTyping = root.contains(document.activeElement) && isTyping({ target: document.activeElement });
    resume();
    sense = proposal?.sense && newSense(proposal, walk.by);
    fill(card, proposal ? [progress(walk), sense?.card ?? question(walk)] : summary(walk, restart));
    fill(side, sense ? [h("h2", "In the taxonomy"), sense.around] : [h("h2", "Evidence"), reasons]);
    fill(others, proposal && company(walk));
    // Also at the end: were it hidden while someone types, their next letter would be a key.
    noteField.hidden = !walk.by;
    controls.hidden = !walk.queue.length;
    // Not `disabled`, which would drop the keyboard's focus.
    for (const one of buttons) one.ariaDisabled = String(!allows(one.dataset.key));
    side.hidden = !proposal;
    if (proposal && !sense) explain(proposal);
    if (wasTyping) notepad.input.focus(); // their field may be gone, and the next letter is no key
  }

  /** One at a time, or a quick reviewer's calls would pile up behind a slow first one. */
  function explain(proposal) {
    const { word, synset, model } = proposal;
    const ask = () => walk.proposal === proposal && get("explain", { word, synset, model });
    const build = async () => {
      const found = await (explaining = explaining.then(ask, ask));
      return found && evidence(found, { open: isExpanded });
    };
    load(reasons, build, WEIGHING);
  }

  /** Keep the claim while the reviewer thinks, and say if another has come to the synset. */
  async function renew() {
    if (!root.isConnected || document.hidden || isBusy || hasQuit || !walk.proposal) return;
    const before = String(walk.company);
    await walk.claim(true).catch(() => {}); // the next step says what is wrong
    if (String(walk.company) !== before) fill(others, company(walk));
  }

  reasons.addEventListener("toggle", ({ target }) => (isExpanded = target.open), { capture: true });
  onkeydown = (event) => {
    const key = event.key?.toLowerCase();
    const isForSense = sense && SENSE_KEYS.test(key);
    if (!root.isConnected || !(isForSense || Object.hasOwn(KEYS, key)) || isTyping(event) || isChord(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (!isForSense) press(key);
    else if (!isBusy) sense.press(key);
    else if (key === "d") press("n"); // no definition is shown yet, so what follows goes into the note
  };
  renewClaim = renew;
  busy(true);
  inTurn(advance);
  return root;
}
