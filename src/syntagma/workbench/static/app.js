// The shell: which view is open, and its state in the address and the history.

import { fill, h, iconButton, toast } from "./parts/dom.js";
import { routeOf, stateOf, written } from "./parts/links.js";
import { request } from "./parts/server.js";
import * as analyse from "./views/analyse.js";
import * as api from "./views/api.js";
import * as corpus from "./views/corpus.js";
import * as formula from "./views/formula.js";
import * as grammar from "./views/grammar.js";
import * as proof from "./views/proof.js";
import * as story from "./views/story.js";
import * as transducer from "./views/transducer.js";
import * as wordnet from "./views/wordnet.js";

const PAUSE = 150; // Browsers refuse to rewrite the address as fast as a key repeats.

/** A module of views/ with its state, all strings. `build(view)` gives an `element` and `show`. */
class View {
  constructor(module) {
    this.module = module;
    this.state = null;
  }

  get parts() {
    return (this.built ??= this.module.build(this));
  }

  /** Change the state. `replace` makes no new entry in the history; `reset` drops unsent edits. */
  set(changes, { replace = false, reset = false } = {}) {
    const isSame = Object.entries(changes).every(
      ([key, value]) => this.state[key] === String(value),
    );
    for (const [key, value] of Object.entries(changes))
      this.state = { ...this.state, [key]: String(value) };
    this.parts.show(this.state, reset);
    if (this === opened) record(replace || isSame);
  }

  restore(state) {
    const pairs = Object.entries(this.module.defaults).map(([key, value]) => [
      key,
      state[key] ?? value,
    ]);
    this.state = Object.fromEntries(pairs);
    this.parts.show(this.state, true);
  }

  get changes() {
    return Object.fromEntries(
      Object.entries(this.state).filter(([key, x]) => x !== this.module.defaults[key]),
    );
  }
}

const sections = Object.entries({
  Analyse: [analyse],
  "Grammar lab": [grammar],
  Corpus: [corpus],
  Words: [wordnet, transducer],
  Logic: [proof, formula, story],
  API: [api],
}).map(([label, modules]) => {
  const views = modules.map((module) => new View(module));
  const section = { label, views, latest: views[0] };
  section.link = link(label, views[0].module.route.split("/")[0], () => section.latest);
  return section;
});
const views = sections.flatMap((section) => section.views);
const main = document.getElementById("main");

// WordNet is a download. Without it, Words opens on what does work.
const wordsAreChosen = request("/api/info").then(
  (info) => {
    const words = sections.find((section) => section.label === "Words");
    if (!info.wordnet && opened !== words.latest) words.latest = words.views[1];
  },
  () => {},
);

let opened = null;
let visit = 0; // Counts moves through the history, so that a late write can tell that it is late.
let writing = Promise.resolve();
let waiting = null;
let lastWrite = -Infinity;

function link(label, route, target) {
  function follow(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const view = target();
    if (view === opened) return;
    open(view);
    if (!view.state) view.restore({});
    record(false);
    if (!event.target.isConnected) main.querySelector("[aria-current]").focus();
  }
  return h("a", { href: `#${route}`, onclick: follow }, label);
}

function open(view) {
  if (view === opened) return;
  opened = view;
  const section = sections.find((each) => each.views.includes(view));
  section.latest = view;
  for (const each of sections) each.link.ariaCurrent = each === section ? "page" : null;
  const siblings = section.views.map((each) => {
    const element = link(each.module.title, each.module.route, () => each);
    element.ariaCurrent = each === view ? "page" : null;
    return element;
  });
  const heading = h(
    "header.heading",
    h("div", h("h1", section.label), h("p", view.module.purpose)),
    siblings.length > 1 && h("nav.segments", { "aria-label": section.label }, siblings),
  );
  fill(main, heading, view.parts.element);
  document.title = `${view.module.title} · Syntagma`;
  scrollTo(0, 0);
}

/** Write the open view's state into the history. Rapid replacements are merged. */
function record(replace) {
  const [route, changes, now] = [opened.module.route, opened.changes, visit];
  const write = () => {
    waiting = null;
    lastWrite = performance.now();
    writing = writing
      .then(async () => {
        const fragment = await written(route, changes);
        if (now !== visit) return;
        history[replace ? "replaceState" : "pushState"](
          fragment ? null : changes,
          "",
          fragment ?? `#${route}`,
        );
      })
      .catch(reportError);
  };
  clearTimeout(waiting?.timer);
  if (!replace) waiting?.write();
  const delay = replace ? lastWrite + PAUSE - performance.now() : 0;
  if (delay > 0) waiting = { write, timer: setTimeout(write, delay) };
  else write();
}

async function followAddress() {
  const now = ++visit;
  const route = routeOf(location.hash);
  if (route === "words") await wordsAreChosen;
  const view =
    views.find((each) => each.module.route === route) ??
    sections.find((each) => each.link.hash === `#${route}`)?.latest;
  if (route && !view) toast("This link names no view, so here is the first.");
  let state = history.state;
  try {
    state ??= await stateOf(location.hash);
  } catch {
    toast("This link is damaged or was cut short, so here is the example.");
  }
  if (now !== visit) return;
  open(view ?? views[0]);
  opened.restore(state ?? {});
}

async function copyLink() {
  const fragment = await written(opened.module.route, opened.state); // It outlasts a change of the defaults.
  if (!fragment) return toast("This text is too long for a link.");
  try {
    await navigator.clipboard.writeText(new URL(fragment, location.href).href);
    toast("Link copied. It holds the text of this view.");
  } catch {
    toast("The browser would not copy. The link is in the address bar.");
  }
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const themeButton = iconButton("theme", "Dark mode", () => {
  const wanted = themeButton.ariaPressed !== "true";
  if (wanted === systemIsDark.matches) localStorage.removeItem("theme");
  else localStorage.setItem("theme", wanted ? "dark" : "light");
  applyTheme();
});

function applyTheme() {
  const chosen = localStorage.getItem("theme");
  document.documentElement.style.colorScheme = chosen ?? "";
  themeButton.ariaPressed = chosen ? chosen === "dark" : systemIsDark.matches;
}

fill(
  document.getElementById("sections"),
  sections.map((section) => section.link),
);
fill(
  document.getElementById("tools"),
  iconButton("link", "Copy a link to this view", copyLink),
  themeButton,
);
document.getElementById("skip").addEventListener("click", () => main.focus());
systemIsDark.addEventListener("change", applyTheme);
addEventListener("popstate", followAddress);
followAddress();
applyTheme();
