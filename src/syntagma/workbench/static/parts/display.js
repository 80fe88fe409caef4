// Showing data: the library's pictures, and tables.

import { capitalised, h, iconButton, notation, number, own, save } from "./dom.js";

const LEAST_SCALE = 0.75; // A picture shrinks this far to fit, and then scrolls.

/** The only place where markup enters the page. It is the library's, which escapes users' text. */
export function markup(source) {
  const template = document.createElement("template");
  template.innerHTML = source;
  return template.content;
}

/** What overflows must be reachable by keyboard, and what does not should cost no key press. */
const overflows = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    target.classList.toggle("cramped", target.clientWidth < Number(target.dataset.needs));
    if (!target.isConnected) overflows.unobserve(target);
    else if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

function scrolling(label, content) {
  const element = h("div.scroll", { role: "group", "aria-label": label }, content);
  overflows.observe(element);
  return element;
}

const fittings = new Map(); // By a picture's name, so that the choice lasts from one parse to the next.

/** Return one of the library's SVGs, with buttons that save it and, if it is too wide, fit it in. */
export function picture(source, name, { scale = 1, fitted = false } = {}) {
  const svg = markup(source).querySelector("svg");
  const width = Number(svg.getAttribute("width"));
  const frame = scrolling(name, svg);
  frame.dataset.needs = LEAST_SCALE * width;
  svg.style.maxWidth = `${scale * width}px`;
  const fitting = iconButton("fit", `${name}: fit to the width`, () =>
    fit(fitting.ariaPressed !== "true"),
  );
  fitting.dataset.key = `fit ${name}`;
  function fit(isFitted) {
    fittings.set(name, isFitted);
    fitting.ariaPressed = isFitted;
    svg.style.minWidth = isFitted ? "" : `${frame.dataset.needs}px`;
    frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
  }
  fit(fittings.get(name) ?? fitted);
  const file = `${name.toLowerCase().replaceAll(" ", "-")}.svg`;
  const onclick = () => save(new Blob([source], { type: "image/svg+xml" }), file);
  const button = iconButton("download", `${name}: save as SVG`, onclick, { "data-key": file });
  return h("figure.picture", frame, h("div.corner", fitting, button));
}

function cell(value) {
  if (typeof value === "string") return own(value);
  if (typeof value !== "number") return value;
  return Number.isInteger(value) ? number(value) : value.toFixed(2);
}

/** Return a table in the API's form. Cells may also be elements. `notations` lists columns of code. */
export function table(
  { header, rows, right = [] },
  label,
  { notations = [], kind = "plain" } = {},
) {
  const classes = header.map((_, i) =>
    [right.includes(i) && "right", notations.includes(i) && "code"].filter(Boolean),
  );
  const attributes = (i) => ({ class: classes[i].join(" ") || null });
  const names = header.map((name, i) => h(name ? "th" : "td", attributes(i), own(name)));
  const shown = (value, i) =>
    notations.includes(i) && typeof value === "string" ? notation(value) : cell(value);
  const lines = rows.map((row) =>
    h(
      "tr",
      row.map((value, i) => h("td", attributes(i), shown(value, i))),
    ),
  );
  return scrolling(
    label,
    h(`table.${kind}`, { "aria-label": label }, h("thead", h("tr", names)), h("tbody", lines)),
  );
}

/** Return a table whose header is the library's field names, such as `log_dice`. */
export function records(data, label, settings) {
  const header = data.header.map((name) => capitalised(name.replaceAll("_", " ")));
  const isCut = data.total > data.rows.length;
  return [
    table({ ...data, header }, label, settings),
    isCut && h("p.hint", `The first ${number(data.rows.length)} of ${number(data.total)}.`),
  ];
}

/** Return a bar from `start` to `end`, both between 0 and 1. The number should stand beside it. */
export function bar(end, start = 0) {
  return h(
    "span.meter",
    { "aria-hidden": true, style: { "--start": start, "--end": end } },
    h("span"),
  );
}

export const code = (text) => h("code", notation(text));

export const block = (title, ...content) => h("section.block", h("h2", title), content);

/** Return a list of [name, value] pairs, without those that have no value. */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value);
  return h(
    "dl.facts",
    known.map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );
}

/** Return a button that looks like text, and keeps the focus when the answer is drawn again. */
export function action(text, onclick, attributes = {}) {
  return h(
    "button.link",
    { type: "button", dir: "auto", "data-key": text, onclick, ...attributes },
    text,
  );
}
