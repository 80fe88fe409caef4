// API: the server's own description of itself, to read and to try.

import { table } from "../parts/display.js";
import { capitalised, fill, h } from "../parts/dom.js";
import { Editor } from "../parts/editor.js";
import { Output, failure, prose } from "../parts/output.js";
import { send } from "../parts/server.js";

export const route = "api";
export const title = "API";
export const purpose =
  "All that this page shows comes from these calls, and your programs can make them too.";
export const defaults = { path: "/api/analyze" };

const JSON_SYNTAX = /($^)|("(?:[^"\\]|\\.)*"(?!:))(?=\s*(?:[,\]}]|$))|(\b(?:true|false|null)\b)/gu;
const LONGEST_SHOWN = 20_000;

export function build() {
  const output = new Output();

  function show(state) {
    output.load(async (ask) => {
      const api = await ask("/openapi.json");
      const calls = Object.entries(api.paths).flatMap(([path, methods]) =>
        Object.entries(methods).map(([method, call]) => ({
          ...call,
          path,
          method: method.toUpperCase(),
        })),
      );
      const chosen = calls.find((call) => call.path === state.path) ?? calls[0];
      const groups = [...Map.groupBy(calls, (call) => call.tags?.[0] ?? "Other")].map(
        ([name, own]) => {
          const links = own.map(({ path, method }) => {
            const attributes = {
              href: `#api?${new URLSearchParams({ path })}`,
              "data-key": path,
              "aria-current": path === chosen.path,
            };
            return h("li", h("a", attributes, h("small", method), path));
          });
          return [h("h2", capitalised(name)), h("ul", links)];
        },
      );
      const source = h(
        "p.hint",
        h("a", { href: "openapi.json" }, "openapi.json"),
        ` · version ${api.info.version}`,
      );
      return h(
        "div.reference",
        h("nav.card.calls", { "aria-label": "Calls" }, groups, source),
        h(
          "div.stacked",
          described(chosen, api),
          h("section.card.call", h("h2", "For every call"), paragraphs(api.info.description)),
        ),
      );
    });
  }

  return { element: output.element, show };
}

const paragraphs = (text = "") =>
  text
    .split(/\n\s*\n/)
    .filter(Boolean)
    .map((each) => h("p", prose(each.replaceAll("\n", " "))));

const resolved = (schema, api) =>
  schema?.$ref ? api.components.schemas[schema.$ref.split("/").at(-1)] : schema;

/** Name a schema's type, and add the named schemas that it mentions to `met`. */
function typeOf(schema, api, met) {
  if (schema.$ref) {
    const target = resolved(schema, api);
    if (!target.properties) return typeOf(target, api, met);
    met.add(target);
    return target.title;
  }
  const inner = (each) => typeOf(each, api, met);
  if (schema.enum || "const" in schema)
    return (schema.enum ?? [schema.const]).map((each) => JSON.stringify(each)).join(" | ");
  if (schema.anyOf) return schema.anyOf.map(inner).join(" | ");
  if (schema.type === "array")
    return `[${(schema.prefixItems ?? [schema.items ?? {}]).map(inner).join(", ")}]`;
  if (schema.additionalProperties instanceof Object)
    return `{name: ${inner(schema.additionalProperties)}}`;
  return schema.type ?? "any";
}

function fields(schema, api, met, isRequest) {
  const rows = Object.entries(schema.properties ?? {}).map(([name, field]) => {
    const notes = [
      schema.required?.includes(name) && "Required.",
      "default" in field && `Default \`${JSON.stringify(field.default)}\`.`,
      "maximum" in field && `At most ${field.maximum.toLocaleString("en")}.`,
    ];
    const about = [field.description, ...(isRequest ? notes : [])].filter(Boolean).join(" ");
    return [h("strong", name), typeOf(field, api, met), h("span", prose(about))];
  });
  return table({ header: ["Field", "Type", "Meaning"], rows }, schema.title ?? "Fields", {
    notations: [0, 1],
    kind: "wrapped.folding.fields",
  });
}

/** Return a table of a schema's fields, and one for each schema inside it. */
function shapes(schema, api, isRequest) {
  const met = new Set([schema]);
  const tables = [];
  for (const each of met) {
    const own = fields(each, api, met, isRequest);
    tables.push(
      each === schema
        ? own
        : h("details", h("summary", each.title), paragraphs(each.description), own),
    );
  }
  return tables;
}

function described(call, api) {
  const body = resolved(call.requestBody?.content["application/json"]?.schema, api);
  const answer = resolved(call.responses[200]?.content?.["application/json"]?.schema, api);
  const parameters = call.parameters && {
    properties: Object.fromEntries(
      call.parameters.map((each) => [each.name, { ...each.schema, description: each.description }]),
    ),
    required: call.parameters.filter((each) => each.required).map((each) => each.name),
  };
  const example = body?.examples?.[0];
  return h(
    "section.card.call",
    h("h2.path", h("span.tag", call.method), " ", call.path),
    h("p.headline", prose(call.summary)),
    paragraphs(call.description),
    parameters && [h("h3", "In the address"), fields(parameters, api, new Set(), true)],
    body && [h("h3", "Request"), shapes(body, api, true)],
    (body || call.method === "GET") && [h("h3", "Try it"), trial(call, example)],
    answer?.properties && [h("h3", "Answer"), shapes(answer, api, false)],
  );
}

function trial({ path }, example) {
  const editor = example && new Editor("body", "Body", JSON_SYNTAX, { rows: 3 });
  const command = h("pre");
  const result = h("div", { "aria-live": "polite" });
  const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const update = () => {
    const data = editor
      ? ` \\\n  -H 'Content-Type: application/json' \\\n  -d ${quote(editor.value.replace(/\s*\n\s*/g, " "))}`
      : "";
    command.textContent = `curl ${new URL(`.${path}`, location.href)}${data}`;
  };
  let latest;
  async function onsubmit(event) {
    event.preventDefault();
    latest = event;
    const content = await answerTo(path, editor?.value).catch(failure);
    if (latest === event) fill(result, content);
  }
  if (editor) editor.value = JSON.stringify(example, null, 2);
  update();
  return h(
    "form.trial",
    { onsubmit, oninput: update },
    editor?.element,
    command,
    h("button.primary", { type: "submit" }, "Send"),
    result,
  );
}

async function answerTo(path, body) {
  const response = await send(path, body);
  let text = await response.text();
  if (response.headers.get("Content-Type")?.split(";")[0] === "application/json")
    text = JSON.stringify(JSON.parse(text), null, 2);
  return [
    h(`p.verdict.${response.ok ? "good" : "bad"}`, `Status ${response.status}`),
    h(
      "pre.answer",
      { tabindex: 0, role: "group", "aria-label": "The answer", "aria-live": "off" },
      text.slice(0, LONGEST_SHOWN),
      text.length > LONGEST_SHOWN && "\n…",
    ),
  ];
}
