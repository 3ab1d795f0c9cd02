// The form that downloads the accepted words, as `kb export` writes them.
import { getCounted } from "./api.js";
import { counted, form, h, labelled, select } from "./dom.js";
import { empty, load } from "./states.js";

const FORMATS = {
  tsv: "Table (TSV)",
  lmf: "WN-LMF extension",
  ewe: "EWE script",
  solr: "Solr synonyms",
  elasticsearch: "Elasticsearch synonyms",
};

/** `reviewers` are the choices of whose words to take, by name. */
export function downloads(reviewers) {
  const format = select({ name: "format" }, FORMATS);
  const base = labelled("Lexicon to extend", h("input", { name: "base", placeholder: "the loaded WordNet" }));
  const outcome = h("div", { "aria-live": "polite" });
  const submit = (given) => {
    const asked = Object.fromEntries(given);
    if (base.hidden) delete asked.base;
    load(outcome, () => download(asked), "Writing the file…");
  };
  base.hidden = true;
  format.addEventListener("change", () => (base.hidden = format.value !== "lmf"));
  const fields = [labelled("Accepted by", select({ name: "by" }, reviewers)), labelled("Format", format), base];
  return h("section", h("h2", "Accepted words"), form("form.row", submit, fields, h("button", "Download")), outcome);
}

/** Not a plain link, which could not send the token. */
async function download(parameters) {
  const read = async (response) => {
    const [, name] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
    return new File([await response.blob()], name);
  };
  const [file, words] = await getCounted("export", parameters, read);
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return empty(`${file.name} holds ${counted(words, "accepted word")}.`);
}
