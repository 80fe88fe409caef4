// One step of a parser: where it is in the sentence, what it has just done, and what came before.

import { bar, block, code, table } from "../parts/display.js";
import { announce, directionOf, h, own } from "../parts/dom.js";

const RECENT = 12;

/** Return the tokens, with those from `start` to `end` marked. An empty span is a caret. */
export function ribbon(tokens, start, end, kind = "span") {
  const words = tokens.map((token, i) => h(i >= start && i < end ? "mark" : "span", token));
  if (start !== null && (start === end || start === tokens.length))
    words.splice(start, 0, h("i.caret"));
  return h(`p.ribbon.${kind}`, { dir: "auto" }, words);
}

/** `done` ends with step number `at`. In a very long run it lacks the earliest. */
export function drawStep(answer, done, at) {
  return (answer.style === "stack" ? stackStep : chartStep)(answer, done, at);
}

const span = ({ start, end }) => (start === null ? "" : `${start}–${end}`);

function recent(header, rows, settings) {
  const element = table(
    { header, rows: rows.toReversed(), right: [0] },
    "The latest steps",
    settings,
  );
  element.querySelector("tbody tr").ariaCurrent = "step";
  return block("So far, the latest first", element);
}

function chartStep({ tokens, chart }, done, at) {
  const step = done.at(-1);
  announce(`Step ${at}, ${step.rule}: ${step.item}`);
  const item = (each) =>
    h("div.item", h("small", `#${each.number}`), code(each.item), h("small", span(each)));
  const premises = step.sources.map((n) =>
    item(done.find((each) => each.number === n) ?? { number: n, item: "", start: null }),
  );
  const dir = directionOf(tokens.join(" "));
  const extent = (each) =>
    h("span", { dir }, bar(each.end / tokens.length, each.start / tokens.length));
  const rows = done
    .slice(-RECENT)
    .map((each) => [
      each.number,
      each.start !== null && h("span.extent", extent(each), span(each)),
      each.item,
      each.rule,
      each.sources.join(", "),
    ]);
  return [
    h(
      "div.stage",
      ribbon(tokens, step.start, step.end),
      h(
        "div.inference",
        h("div.premises", premises),
        h("span.rule", step.rule),
        h("div.conclusion", item(step)),
      ),
    ),
    isTriangle(chart) && done.length === at && triangle(chart, done),
    recent(["No.", "Span", "Item", "Rule", "From"], rows, { notations: [2] }),
    chart && !isTriangle(chart) && automaton(chart),
  ];
}

const isTriangle = (chart) => Boolean(chart) && chart.header[0] === "";

function automaton(chart, state) {
  const element = table(chart, "Parse table", { kind: "grid" });
  const at = chart.rows.findIndex((row) => String(row[0]) === state);
  if (at >= 0) element.querySelector("tbody").rows[at].ariaCurrent = "true";
  return block("Parse table", element);
}

/** The API gives the finished chart. An entry shows once a rule for its category is complete. */
function triangle(chart, done) {
  const key = (place, text) => `${span(place)} ${text.split(" ", 1)}`;
  const found = new Set(
    done.filter((step) => !step.item.includes(" • ")).map((step) => key(step, step.item)),
  );
  const soFar = (text, place) =>
    text
      .split("\n")
      .filter((entry) => found.has(key(place, entry)))
      .join("\n") || "·";
  const rows = chart.rows.map((row, start) =>
    row.map((text, end) => (end && text ? soFar(text, { start, end }) : text)),
  );
  const element = table({ ...chart, rows }, "Chart", { kind: "grid" });
  const { start, end } = done.at(-1);
  element.querySelector("tbody").rows[start]?.cells[end]?.classList.add("current");
  return block("Chart", element);
}

function stackStep({ tokens, chart }, done, at) {
  const { action, stack, buffer } = done.at(-1);
  announce(`Step ${at}: ${action}`);
  const pile = (name, items) =>
    h(
      "div.pile",
      h("small", name),
      h(
        "div.tags",
        items.map((each) => h("code.tag", own(each))),
        !items.length && h("span.muted", "empty"),
      ),
    );
  const latest = done.slice(-RECENT);
  const rows = latest.map((each, i) => [
    at - latest.length + i + 1,
    each.action,
    each.stack.join(" "),
    each.buffer.join(" "),
  ]);
  const read = tokens.length - buffer.length;
  return [
    h(
      "div.stage",
      ribbon(tokens, 0, read),
      h("div.item", code(action)),
      pile("Stack", stack),
      pile("Unread", buffer),
    ),
    recent(["Step", "Action", "Stack", "Unread"], rows, { notations: [1, 2, 3] }),
    chart && automaton(chart, stack.at(-1)),
  ];
}
