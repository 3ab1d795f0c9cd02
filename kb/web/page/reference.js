// The routes, from the server's OpenAPI description, each with a form that calls it.
import { get, send } from "./api.js";
import { copyButton } from "./clipboard.js";
import { fields, fill, form, h, labelled, reveal, select } from "./dom.js";
import { load } from "./states.js";

const SHOWN = 20000; // characters of an answer
const NAMED_QUERY = "/api/queries/{name}";

export async function reference() {
  const [response] = await Promise.all([send("GET", "openapi.json"), get("access")]);
  const { paths, components } = await response.json();
  const resolve = (schema) => components.schemas[schema.$ref?.split("/").at(-1)] ?? schema;
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, about]) => ({ path, method: method.toUpperCase(), ...about })),
  );
  return h(
    "article.reference",
    h("h1", "The API"),
    h(
      "p",
      ["Send the header ", h("code", "Authorization: Bearer TOKEN"), ". Bodies and answers are JSON. "],
      [h("a", { href: "openapi.json" }, "openapi.json"), " describes them for a client generator."],
    ),
    [...Map.groupBy(routes, ({ tags }) => tags[0])].map(([tag, some]) => [
      h("h2", tag),
      some.map((one) => route(one, resolve)),
    ]),
  );
}

function route({ path, method, summary, description, parameters = [], requestBody, responses }, resolve) {
  const schemaOf = (part) => resolve(part.content["application/json"].schema);
  const taken = requestBody && schemaOf(requestBody);
  const body = taken?.oneOf ? resolve(taken.oneOf[0]) : taken; // one request, of a route that takes a list too
  const answer = h("div", { "aria-live": "polite" });
  const call = async (given) => {
    const { body, "{name}": name, ...values } = Object.fromEntries(given);
    const filled = path.slice(1).replace("{name}", encodeURIComponent(name));
    await load(answer, async () => {
      const response = await send(method, filled, { parameters: values, body });
      const isJson = response.headers.get("Content-Type") === "application/json";
      const text = isJson ? JSON.stringify(await response.json(), null, 2) : await response.text();
      const shown = text.length > SHOWN ? `${text.slice(0, SHOWN)}\n…` : text;
      const copy = copyButton(() => text, { class: "plain" });
      return [h("p.remark", `Status ${response.status} · `, copy), h("pre", { tabindex: 0 }, shown)];
    });
    reveal(answer);
  };
  const parameter = ({ name, required, schema }) =>
    labelled(name, h("input", { name, required, value: schema.examples?.[0], placeholder: schema.default }));
  const key = ([name, schema]) => [
    name,
    [h("code", shape(schema, resolve)), " ", body.required?.includes(name) && "required. ", schema.description],
  ];
  const label = method !== "GET" && path === "/api/reviews" ? "Send, and change the verdicts" : "Send";
  const inputs = [
    parameters.map(parameter),
    body && labelled("Body", h("textarea", { name: "body" }, JSON.stringify(body.examples[0]))),
    h("button.primary", label),
  ];
  return h(
    "details",
    h("summary", h("code", `${method} ${path}`), " ", summary),
    h("p", description),
    fields(
      ...Object.entries(body?.properties ?? {}).map(key),
      ["the answer", responses[200].content ? h("code", shape(schemaOf(responses[200]), resolve)) : "a file"],
    ),
    path === NAMED_QUERY ? namedQuery(call) : form("form.row", call, inputs),
    answer,
  );
}

/** A choice of the queries, and the chosen one's parameters, filled in with their defaults. */
function namedQuery(call) {
  const holder = h("div");
  load(holder, async () => {
    const queries = new Map((await get("queries")).map((query) => [query.name, query]));
    const choice = select({ name: "{name}" }, new Map([...queries.keys()].map((name) => [name, name])), "senses");
    const [about, inputs] = [h("p.remark"), h("span.inputs")];
    const input = ([name, value]) => {
      const text = value === null || typeof value === "string" ? value : JSON.stringify(value);
      return labelled(name, h("input", { name, value: text }));
    };
    const show = () => {
      const { summary, parameters } = queries.get(choice.value);
      fill(about, summary);
      fill(inputs, Object.entries(parameters).map(input));
    };
    choice.addEventListener("change", show);
    show();
    return [form("form.row", call, labelled("name", choice), inputs, h("button.primary", "Send")), about];
  });
  return holder;
}

/** A schema in brief, such as `[{word, weight}]`. */
function shape(given, resolve) {
  const schema = resolve(given);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.anyOf) return schema.anyOf.map((one) => shape(one, resolve)).join(" | ");
  if (schema.items) return `[${shape(schema.items, resolve)}]`;
  if (!schema.properties) return schema.type;
  const keys = Object.entries(schema.properties).map(([name, part]) =>
    part.items?.$ref ? `${name}: ${shape(part, resolve)}` : name,
  );
  return `{${keys.join(", ")}}`;
}
