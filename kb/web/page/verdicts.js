// The verdicts so far, to search and download, and for their reviewer to change.
import { get } from "./api.js";
import { button, counted, fill, form, h, labelled, present, select } from "./dom.js";
import { downloads } from "./downloads.js";
import { placeOf, sourceMark, wordLink } from "./lexicon.js";
import { editing, senseDraft } from "./newsense.js";
import { draft, keepDraft, LONGEST_NOTE } from "./notes.js";
import { again, CHANGED_SINCE, isOnSame, obstacle, record, takeBack } from "./recording.js";
import { askName, reviewer } from "./reviewer.js";
import { empty } from "./states.js";

const PAGE = 50;
const KINDS = { accept: "accept", reject: "reject", related: "related" };

export async function verdicts({ query, go, place }) {
  const [{ read_only }, all] = await Promise.all([get("access"), get("reviews")]);
  const me = reviewer();
  const asked = { by: me ?? "", verdict: "", search: "", ...Object.fromEntries(query) };
  const names = (...more) => new Set([...more, ...all.map(({ by }) => by).sort()].filter(Boolean));
  const choices = (some) => new Map([["", "everyone"], ...[...some].map((name) => [name, name])]);
  const count = h("p.remark", { "aria-live": "polite" });
  const list = h("ol.verdicts");
  const more = button("Show more", () => show(place.rows + PAGE));
  const rows = new Map(); // made once, so that a search drops no change that is half made
  all.reverse();

  function show(limit) {
    place.rows = limit;
    const found = all.filter((review) => matches(review, asked));
    const shown = found.slice(0, limit);
    for (const review of shown) {
      if (!rows.has(review)) rows.set(review, row(review, all, !read_only && review.by === me));
    }
    fill(list, shown.map((review) => rows.get(review)));
    fill(count, found.length ? `${counted(found.length, "verdict")}, the latest first` : empty("No such verdicts."));
    more.hidden = shown.length === found.length;
  }

  const narrowing = form(
    "form.row",
    () => {},
    labelled("Search", h("input", { name: "search", type: "search", value: asked.search, placeholder: "word, synset or note" })),
    labelled("Reviewer", select({ name: "by" }, choices(names(me, asked.by)), asked.by)),
    labelled("Verdict", select({ name: "verdict" }, { "": "any", ...KINDS }, asked.verdict)),
  );
  narrowing.addEventListener("input", () => {
    Object.assign(asked, Object.fromEntries(new FormData(narrowing)));
    history.replaceState(history.state, "", `#/verdicts?${new URLSearchParams(asked)}`);
    show(PAGE);
  });
  show(place.rows ?? PAGE);

  const giveName = () => present(root, askName(() => go(location.hash)));
  const who = me ? ["as ", h("b", me)] : [button("Give your name", giveName, { class: "plain" }), " to change yours."];
  const root = h(
    "article.columns.aside-first",
    h("div.heading", h("h1", "Verdicts"), h("span.remark", read_only ? "This server is read-only." : who)),
    h("aside", downloads(choices(names(me)))),
    h("div", narrowing, count, list, more),
  );
  return root;
}

function matches(review, { by, verdict, search }) {
  const { word, name, synset, definition, note, sense } = review;
  const text = [word, name, synset, definition, note, sense?.definition, sense?.source].join(" ").toLowerCase();
  const hasTerms = search.toLowerCase().split(/\s+/).every((term) => text.includes(term));
  return hasTerms && (!by || review.by === by) && (!verdict || review.verdict === verdict);
}

function dropDrafts(review) {
  keepDraft(review.by, review, "");
  if (review.sense) keepDraft(review.by, senseDraft(review.sense), "");
}

/** A change is written into `review`, which the searches read. */
function row(review, all, isMine) {
  const item = h("li");
  const outcome = h("div", { "aria-live": "polite" });
  const say = (...message) => fill(outcome, h("p", { role: "status" }, message));
  const known = () => all.filter((other) => isOnSame(other, review));
  let isBusy = false;

  function draw(actions) {
    const { word, form, verdict, by, at, note, definition, offensive, overruled_by, sense } = review;
    const link = wordLink(word, { label: form ?? word, offensive });
    fill(
      item,
      h("p", h(`b.${verdict}`, verdict), " ", link, placeOf(review), note && [" ", h("q", note)]),
      h("p.definition", sense ? [sense.definition, " ", sourceMark(sense.source)] : definition),
      h(
        "p.remark",
        `${by} · ${new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })} `,
        overruled_by && h("b", `· overruled by ${overruled_by} `),
        actions,
      ),
      outcome,
    );
  }

  const changeButton = button("Change", edit, { class: "plain" });
  const actions = isMine && ["· ", changeButton, " · ", button("Take back", () => attempt(remove), { class: "plain" })];

  function close() {
    fill(outcome);
    changeButton.focus();
  }

  function edit() {
    const verdict = select({ name: "verdict", "aria-label": "New verdict" }, KINDS, review.verdict);
    const note = h("input", { maxlength: LONGEST_NOTE, value: draft(review.by, review) ?? review.note });
    note.addEventListener("input", () => keepDraft(review.by, review, note.value));
    const sense = review.sense && editing(review, review.by);
    const submit = () => {
      const changed = { ...again(review), ...sense?.said(), verdict: verdict.value, note: note.value };
      attempt((seen) => save(changed, seen));
    };
    const cancel = () => {
      dropDrafts(review);
      close();
    };
    const buttons = [h("button.primary", "Save"), button("Cancel", cancel)];
    fill(outcome, sense && [sense.fields, sense.list, h("div.evidence", sense.around)], form("form.row", submit, verdict, labelled("Note", note), buttons));
    verdict.focus();
  }

  async function save(verdict, seen) {
    Object.assign(review, await record(verdict, seen));
    dropDrafts(review);
    item.classList.remove("gone");
    draw(actions);
    say("Saved.");
    changeButton.focus();
  }

  async function remove() {
    if (!(await takeBack(review))) return say(CHANGED_SINCE);
    const putBack = button("Put it back", () => attempt((seen) => save(again(review), seen)), { class: "plain" });
    item.classList.add("gone");
    draw();
    say("Taken back. ", putBack);
    putBack.focus();
  }

  /** What went wrong shows below the form, which keeps what was typed. */
  async function attempt(work, seen = known()) {
    if (isBusy) return;
    isBusy = true;
    outcome.querySelector(".trouble")?.remove();
    try {
      await work(seen);
    } catch (error) {
      const trouble = outcome.appendChild(h("div.trouble"));
      present(trouble, obstacle(error, (reviews) => attempt(work, reviews), close));
    } finally {
      isBusy = false;
    }
  }

  draw(actions);
  return item;
}
