// Calls to the server, signed with the token that this browser remembers.

export const rememberToken = (token) => localStorage.setItem("kb.token", token.trim());

export const get = async (route, parameters) => json(await call("GET", route, { parameters }));
export const post = async (route, body) => json(await call("POST", route, { body: JSON.stringify(body) }));
export const remove = async (route, parameters) => json(await call("DELETE", route, { parameters }));

/** What `read` makes of the answer, and the total that its header gives. */
export async function getCounted(route, parameters, read = json) {
  const response = await call("GET", route, { parameters });
  return [await read(response), Number(response.headers.get("X-Total-Count"))];
}

/** A refusal is thrown, with the server's message, its other keys and its `status`. */
async function call(method, route, request) {
  const response = await send(method, `api/${route}`, request);
  if (response.ok) return response;
  // A proxy's own error page is not JSON.
  const answer = await response.json().catch(() => ({}));
  const message = answer?.error ?? `The answer cannot be read. Its status is ${response.status}.`;
  throw Object.assign(new Error(message), answer, { status: response.status });
}

const json = (response) =>
  response.json().catch(() => Promise.reject(new Error("The server's answer was cut short.")));

/** A list repeats its parameter, and an empty value is left out. */
export async function send(method, path, { parameters = {}, body } = {}) {
  const pairs = Object.entries(parameters)
    .flatMap(([name, value]) => [value].flat().map((one) => [name, one]))
    .filter(([, value]) => (value ?? "") !== "");
  // `fetch` throws on a header that is not Latin-1, which would look like a server that is down.
  const token = (localStorage.getItem("kb.token") ?? "").replace(/[^!-~]/g, "?");
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const keepalive = method === "DELETE"; // so that a tab that closes can let go of its claim
  try {
    return await fetch(`${path}?${new URLSearchParams(pairs)}`, { method, headers, body, keepalive });
  } catch {
    throw new Error("The server does not answer. Is kb serve still running?");
  }
}
