// Requests to the API.

/** What went wrong, in the API's shape: `message`, and perhaps `cause`, `fix`, `field` and `line`. */
export class Refusal extends Error {
  constructor(details) {
    super(details.message);
    Object.assign(this, details);
  }
}

const UNREACHABLE = {
  code: "unreachable",
  message:
    "The server is not answering. Start it again with `syntagma serve`; all that you entered is still here.",
};

async function reaching(promise) {
  try {
    return await promise;
  } catch {
    throw new Refusal(UNREACHABLE);
  }
}

/** Return the response whatever its status. With a `body`, a file or JSON text, it is a POST. */
export function send(path, body, signal) {
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  const post =
    body === undefined ? {} : { method: "POST", body, headers: { "Content-Type": type } };
  return reaching(fetch(`.${path}`, { signal, ...post }));
}

async function accepted(path, body, signal) {
  const response = await send(path, body instanceof Blob ? body : JSON.stringify(body), signal);
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  throw new Refusal(
    answer?.error ?? { message: `The server failed, with status ${response.status}.` },
  );
}

export const request = async (path, body, signal) =>
  reaching((await accepted(path, body, signal)).json());

export const requestFile = async (path, body) => reaching((await accepted(path, body)).blob());
