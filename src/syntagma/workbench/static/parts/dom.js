// Making elements. Strings always become text nodes, so users' text stays text.

/** Return an element. `name` may end in classes, as in `p.note`. `on…` attributes are listeners. */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "style")
      for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else if (key.startsWith("aria-") && value != null) element.setAttribute(key, value);
    else if (value != null && value !== false)
      element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, rest);
}

/** Replace an element's children. Lists may nest, and what is absent or false is left out. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity))
    if (child != null && child !== false) element.append(child);
  return element;
}

/** Users' text, which takes its direction from its script and disturbs nothing around it. */
export const own = (text) => h("bdi", text);

const LEFTWARD = /((?:[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc][\u200c\u200d]?)+)/;

/** A rule or a formula. Words in Arabic or Hebrew are set apart, so that its symbols keep their order. */
export const notation = (text) =>
  text.split(LEFTWARD).map((piece, i) => (i % 2 ? own(piece) : piece));

export const directionOf = (text) =>
  h("p", { dir: "auto" }, text).matches(":dir(rtl)") ? "rtl" : "ltr";

let made = 0;
export const newId = () => `part-${++made}`;

export const number = (value) => value.toLocaleString("en");

export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const ICONS = {
  first: "M11 4 7 8l4 4M4.5 4v8",
  previous: "M10 4 6 8l4 4",
  next: "m6 4 4 4-4 4",
  last: "m5 4 4 4-4 4M11.5 4v8",
  download: "M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  upload: "M8 10.5v-8M4.5 6 8 2.5 11.5 6M3 13.5h10",
  fit: "M2.5 4v8M13.5 4v8M5 8h6M6.5 6.5 5 8l1.5 1.5M9.5 6.5 11 8 9.5 9.5",
  link: "m6.5 9.5 3-3M7.5 4.5l1-1a2.83 2.83 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.83 2.83 0 0 1-4-4l1-1",
  theme: "M13.5 9.5a5.75 5.75 0 1 1-7-7 4.95 4.95 0 0 0 7 7Z",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  path.setAttribute("d", ICONS[name]);
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}

export function iconButton(name, label, onclick, attributes = {}) {
  const settings = { type: "button", title: label, "aria-label": label, onclick, ...attributes };
  return h("button.square", settings, icon(name));
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Tell a screen reader. */
export function announce(text) {
  document.getElementById("spoken").textContent = text;
}

let fading;
export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => element.replaceChildren(), 2000 + 50 * text.length);
}
