// The review page: who reviews, what the queue holds, and the desk.
import { get, getCounted } from "./api.js";
import { desk } from "./desk.js";
import { button, fill, h } from "./dom.js";
import { filters, selection } from "./filters.js";
import { askName, forgetReviewer, reviewer } from "./reviewer.js";
import { keep } from "./storage.js";
import { Walk } from "./walk.js";

// So that a look at a word's page, and the way back, lose neither the place nor the undo.
let kept;

// The queue's order changes with each verdict, so a reload must be told where the reviewer was.
let lastSeen = JSON.parse(sessionStorage.getItem("kb.proposal"));

addEventListener("pagehide", () => {
  const { word, synset, adds } = kept?.walk.proposal ?? {};
  keep(sessionStorage, "kb.proposal", word && JSON.stringify({ word, synset, adds }));
  kept?.walk.release();
});

function resumed(queue) {
  const { word, synset, adds } = lastSeen ?? {};
  const isAlike = (one) => one.synset === synset && (one.sense || one.adds === adds);
  const rank = (one) => (!isAlike(one) ? 2 : one.word !== word ? 1 : 0);
  lastSeen = undefined;
  return queue.toSorted((a, b) => rank(a) - rank(b));
}

export async function review({ query, go, place }) {
  const restart = (hash = location.hash) => {
    kept = undefined;
    go(hash);
  };
  const rename = async () => {
    await kept?.walk.release();
    forgetReviewer();
    restart();
  };
  if (!reviewer() && !(await get("access")).read_only) return askName(restart);

  const who = h("span.remark");
  const isReturn = place.wasShown;
  async function open() {
    const by = (await get("access")).read_only ? undefined : reviewer();
    const named = ["as ", h("b", by), " ", button("change", rename, { class: "plain" })];
    fill(who, by ? named : "This server is read-only, so it records no verdicts.");
    const isSame = kept?.query === String(query) && kept.walk.by === by;
    if (!isSame || !(kept.walk.proposal || (isReturn && kept.walk.steps.length))) {
      const [queue, total] = await getCounted("queue", selection(query));
      kept = { query: String(query), walk: new Walk(resumed(queue), total, by) };
    }
    return kept.walk;
  }
  return [h("div.heading", h("h1", "Review"), who), filters(query, restart), desk(open, () => restart())];
}
