// A reviewer's place in the queue. Each verdict is in the graph before the walk goes on.
import { get, post, remove } from "./api.js";
import { senseDraft } from "./newsense.js";
import { keepDraft } from "./notes.js";
import { isOnSame, record, takeBack } from "./recording.js";
import { tab } from "./reviewer.js";

export class Walk {
  at = 0;
  steps = []; // {at, note, review, editor, replaced} for each proposal that was judged or skipped
  leftToOthers = new Set(); // places in the queue
  decidedByOthers = new Set(); // likewise
  synset; // that of the current proposal, as it now stands
  company = []; // the names of the others who are at that synset
  #settledAt;

  /** With no name `by`, it only reads. `total` also counts what waits behind the queue. */
  constructor(queue, total, by) {
    Object.assign(this, { queue, total, by });
  }

  get proposal() {
    return this.queue[this.at];
  }

  get waiting() {
    return this.total - this.steps.filter((step) => step.review).length - this.decidedByOthers.size;
  }

  /** `editor` holds a new sense's place and texts. */
  async judge(verdict, note, seen = [], editor) {
    const { proposal, by } = this;
    const { word, synset, relation } = proposal;
    const review = await record({ word, synset, relation, ...editor?.said(), verdict, note, by }, seen);
    keepDraft(by, proposal, "");
    if (proposal.sense) keepDraft(by, senseDraft(proposal.sense), "");
    this.steps.push({ at: this.at++, note, review, editor, replaced: seen.find((one) => one.by === by) });
  }

  skip(note) {
    this.steps.push({ at: this.at++, note });
  }

  skipSynset(note) {
    const { synset } = this.proposal;
    this.skip(note);
    while (this.proposal?.synset === synset) this.at++;
  }

  /** Go back a step. False if its verdict was kept, as it has been changed elsewhere. */
  async undo() {
    const { at, note, review, replaced, editor } = this.steps.at(-1);
    const isUndone = !review || (await takeBack(review, replaced));
    this.steps.pop();
    this.at = this.#settledAt = at;
    if (review) keepDraft(this.by, this.proposal, note);
    editor?.save();
    return isUndone;
  }

  /** Go on past what others hold or have decided, but never leave a proposal that was shown. */
  async settle() {
    const stay = this.at === this.#settledAt;
    while (this.proposal) {
      const { word, synset, model, sense } = this.proposal;
      const [isMine, now, reviews] = await Promise.all([
        this.claim(stay),
        get("synset", { text: synset, model: sense ? undefined : model }),
        get("reviews", sense ? { word } : { synset }), // a new sense may have been put anywhere
      ]);
      const rude = reviews.filter(({ offensive }) => offensive).map(({ word }) => word);
      this.synset = { ...now, offensive_members: [...now.offensive_members, ...rude] };
      const first = this.proposal;
      const isCovered = (next) => next === first || (next?.synset === synset && !sense && !next.sense);
      for (; isCovered(this.proposal); this.at++) {
        const isDecided = reviews.some((review) => isOnSame(review, this.proposal));
        if (stay || (isMine && !isDecided)) {
          this.leftToOthers.delete(this.at);
          this.decidedByOthers.delete(this.at);
          this.#settledAt = this.at;
          return;
        }
        this.leftToOthers.add(this.at);
        if (isDecided) this.decidedByOthers.add(this.at);
      }
    }
  }

  /** Hold the current synset for some more minutes, and say whether it is ours. */
  async claim(stay) {
    if (!this.by) return true;
    const claim = await post("claims", { synset: this.proposal.synset, by: this.by, tab, stay });
    this.company = claim.others;
    return claim.yours;
  }

  /** Leave the synset to other reviewers. If that fails, the claim ends by itself. */
  async release() {
    if (this.by) await remove("claims", { by: this.by, tab }).catch(() => {});
  }
}
