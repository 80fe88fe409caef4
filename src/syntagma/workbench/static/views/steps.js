// One step of a parser: where it is in the sentence, what it has just done, and what came before.

import { bar, block, table } from "../parts/display.js";
import { announce, h, own } from "../parts/dom.js";

const RECENT = 12;

/** Return the tokens, with those from `start` to `end` marked. An empty span is a caret. */
export function ribbon(tokens, start, end, kind = "span") {
  const words = tokens.map((token, i) => h(i >= start && i < end ? "mark" : "span", token));
  if (start !== null && (start === end || start === tokens.length)) words.splice(start, 0, h("i.caret"));
  return h(`p.ribbon.${kind}`, { dir: "auto" }, words);
}

/** `answer` is a page of steps that holds step number `at`. */
export function drawStep(answer, at) {
  const done = answer.steps.slice(0, at - answer.offset);
  return (answer.style === "stack" ? stackStep : chartStep)(answer, done, at);
}

const span = ({ start, end }) => (start === null ? "" : `${start}–${end}`);

/** Each word is set apart, so that words in Arabic cannot change the order of a rule's symbols. */
const symbols = (text) => text.split(/( +)/).map((piece) => (/^[ -~]*$/.test(piece) ? piece : own(piece)));

function recent(header, rows, settings) {
  const element = table({ header, rows: rows.toReversed(), right: [0] }, "The latest steps", settings);
  element.querySelector("tbody tr").ariaCurrent = "step";
  return block("So far, the latest first", element);
}

function chartStep({ tokens, chart }, done, at) {
  const step = done.at(-1);
  announce(`Step ${at}, ${step.rule}: ${step.item}`);
  const item = (each) => h("div.item", h("small", `#${each.number}`), h("code", symbols(each.item)), h("small", span(each)));
  const premises = step.sources.map((n) => item(done.find((each) => each.number === n) ?? { number: n, item: "", start: null }));
  const rows = done.slice(-RECENT).map((each) => [
    each.number,
    each.start !== null && h("span.extent", bar(each.end / tokens.length, each.start / tokens.length), span(each)),
    h("span", symbols(each.item)),
    each.rule,
    each.sources.join(", "),
  ]);
  return [
    h(
      "div.stage",
      ribbon(tokens, step.start, step.end),
      h("div.inference", h("div.premises", premises), h("span.rule", step.rule), h("div.conclusion", item(step))),
    ),
    isTriangle(chart) && triangle(chart, done),
    recent(["No.", "Span", "Item", "Rule", "From"], rows, { code: [2] }),
    chart && !isTriangle(chart) && automaton(chart),
  ];
}

const isTriangle = (chart) => Boolean(chart) && chart.header[0] === "";

const automaton = (chart) => block("Parse table", table(chart, "Parse table", { kind: "grid" }));

/** The API gives the finished chart. A cell shows once the parser has worked on its span. */
function triangle(chart, done) {
  const reached = new Set(done.map(span));
  const rows = chart.rows.map((row, start) =>
    row.map((text, end) => (!end || text === "" || reached.has(span({ start, end })) ? text : "·")),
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
    h("div.pile", h("small", name), h("div.tags", items.map((each) => h("code.tag", own(each))), !items.length && h("span.muted", "empty")));
  const latest = done.slice(-RECENT);
  const rows = latest.map((each, i) => [
    at - latest.length + i + 1,
    ...[each.action, each.stack.join(" "), each.buffer.join(" ")].map((text) => h("span", symbols(text))),
  ]);
  const read = tokens.length - buffer.length;
  return [
    h("div.stage", ribbon(tokens, 0, read), h("div.item", h("code", symbols(action))), pile("Stack", stack), pile("Unread", buffer)),
    recent(["Step", "Action", "Stack", "Unread"], rows, { code: [1, 2, 3] }),
    chart && automaton(chart),
  ];
}
