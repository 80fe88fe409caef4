// Tabs and pagers. They outlast the answers beside them, so they keep the keyboard's focus.

import { capitalised, fill, h, iconButton, newId, number } from "./dom.js";

/** Return a number from 1 to `most`, whatever a link holds. */
export const whole = (text, most) => Math.max(1, Math.min(Math.floor(Number(text)) || 1, most));

const card = (...content) => h("section.card.results", { "aria-label": "Results" }, content);

/** Return a card of results that has no tabs. */
export const plainCard = (content) => card(h("div.panel", content));

/** A card of results: a tab for each of `labels`, kept in `state.tab`, over one panel. */
export class Tabs {
  constructor(view, labels, content, tools) {
    this.names = Object.keys(labels);
    this.panel = h("div.panel", { id: newId(), role: "tabpanel", tabindex: -1 }, content);
    this.buttons = this.names.map((name) => {
      const onclick = (event) => {
        view.set({ tab: name });
        if (event.detail) this.panel.focus({ preventScroll: true }); // Arrow keys now turn pages.
      };
      const attributes = {
        id: newId(),
        type: "button",
        role: "tab",
        "aria-controls": this.panel.id,
        onclick,
      };
      return h("button", attributes, labels[name]);
    });
    const onkeydown = (event) => {
      const at = this.buttons.indexOf(event.target);
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      view.set({ tab: this.names.at(to % this.names.length) }, { replace: true });
      this.buttons.at(to % this.names.length).focus();
    };
    const list = h(
      "div.tabs",
      { role: "tablist", "aria-label": "Results", onkeydown },
      this.buttons,
    );
    this.element = card(h("div.top", list, tools), this.panel);
  }

  /** Select a tab, and return its name, which is the first if there is none such. */
  show(name) {
    const at = Math.max(0, this.names.indexOf(name));
    this.buttons.forEach((button, i) => {
      button.ariaSelected = i === at;
      button.tabIndex = i === at ? 0 : -1;
    });
    this.panel.setAttribute("aria-labelledby", this.buttons[at].id);
    const list = this.buttons[at].parentElement;
    list.scrollLeft = this.buttons[at].offsetLeft - list.clientWidth / 3;
    return this.names[at];
  }
}

const takesArrows = (element) =>
  element.matches("input, textarea, select, [role=tab]") ||
  (element.matches(".scroll") && element.scrollWidth > element.clientWidth);

/** Moves through 1 to `last`, by its buttons or by ← → Home End. `go` is given the new number. */
export class Pager {
  #at = 1;
  #last = 1;

  constructor(noun, go, { slider = false } = {}) {
    const move = (to) => {
      to = whole(to, this.#last);
      const moved = to !== this.#at;
      this.#put(to);
      if (moved) go(to);
    };
    const aims = {
      Home: () => 1,
      ArrowLeft: () => this.#at - 1,
      ArrowRight: () => this.#at + 1,
      End: () => this.#last,
    };
    const button = (name, key) => {
      const label = `${capitalised(name)} ${noun.toLowerCase()}`;
      return iconButton(name, label, () => move(aims[key]()), { "aria-keyshortcuts": key });
    };
    this.backward = [button("first", "Home"), button("previous", "ArrowLeft")];
    this.forward = [button("next", "ArrowRight"), button("last", "End")];
    const onchange = () => move(Number(this.box.value.replace(/[,\s]/g, "")) || this.#at);
    this.box = h("input", { type: "text", inputmode: "numeric", autocomplete: "off", onchange });
    this.total = h("span.total");
    const oninput = () => move(this.slider.valueAsNumber);
    this.slider = h("input", {
      type: "range",
      min: 1,
      "aria-label": `${noun} slider`,
      hidden: !slider,
      oninput,
    });
    this.element = h(
      "div.pager",
      { role: "group", "aria-label": `${noun}s`, hidden: true },
      h("div.buttons", this.backward, this.forward),
      h("div.position", h("label", noun, this.box), this.total),
      this.slider,
      h("span.keys", { "aria-hidden": true }, h("kbd", "←"), h("kbd", "→")),
    );
    document.addEventListener("keydown", (event) => {
      if (!aims[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey)
        return;
      if (!this.element.offsetParent || takesArrows(event.target)) return;
      const scrollsPage =
        ["Home", "End"].includes(event.key) && !slider && !this.element.contains(event.target);
      if (scrollsPage) return;
      event.preventDefault();
      move(aims[event.key]());
    });
  }

  /** `total` is what to call the number of things, if more exist than can be reached. */
  show(at, last, total = number(last)) {
    this.#last = this.slider.max = last;
    this.#put(at);
    this.box.style.width = `${number(last).length + 2.5}ch`;
    fill(this.total, `of ${total}`);
    this.element.hidden = false;
  }

  hide() {
    this.element.hidden = true;
  }

  #put(at) {
    this.#at = this.slider.value = at;
    this.box.value = number(at);
    for (const button of this.backward) button.ariaDisabled = at <= 1;
    for (const button of this.forward) button.ariaDisabled = at >= this.#last;
  }
}
