// Forms whose fields are keys of a view's state.

import { capitalised, fill, h, newId } from "./dom.js";
import { prose } from "./output.js";

const PAUSE = 400; // Of typing, before a live form is sent.
const LONGEST_LIVE = 20_000;
const IN_SIGHT = 120; // Pixels.

/** A labelled control, with room for a complaint under it. `box` is shown in the control's place. */
export class Field {
  constructor(name, label, control, { hint, box = control, wide = false } = {}) {
    Object.assign(this, { name, label, control });
    control.id = newId();
    control.name = name;
    this.complaint = h("div.complaint", { id: newId(), role: "alert" });
    const help = hint && h("p.hint", { id: newId() }, prose(hint));
    control.setAttribute("aria-describedby", [this.complaint.id, help?.id].join(" ").trim());
    const caption = h("label", { for: control.id }, label);
    this.element = h(wide ? "div.field.wide" : "div.field", caption, box, this.complaint, help);
  }

  get value() {
    return this.control.value;
  }

  set value(value) {
    if (this.control.value !== value) this.control.value = value;
  }

  blame(error) {
    this.control.ariaInvalid = error ? true : null;
    fill(this.complaint, error && h("p", this.place?.(error), wording(error)));
  }
}

/** A message, or a cause at a line, may begin with a user's symbol or file name, whose case matters. */
export function wording({ cause, fix, message, line }) {
  const what = cause && !line ? capitalised(cause) : (cause ?? message);
  const sentence = (text) => text + (/[.?`]$/.test(text) ? "" : ".");
  return prose([what, fix].filter(Boolean).map(sentence).join(" "));
}

export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

export function line(name, label, { code = false, placeholder, ...settings } = {}) {
  const attributes = { type: "text", dir: code ? "ltr" : "auto", placeholder, ...VERBATIM };
  return new Field(name, label, h(code ? "input.code" : "input", attributes), {
    wide: true,
    ...settings,
  });
}

export function passage(name, label) {
  return new Field(
    name,
    label,
    h("textarea.passage", { rows: 5, dir: "auto", spellcheck: "false" }),
  );
}

/** A menu. Its options are [value, label] pairs, and may come later than its value. */
export class Choice extends Field {
  #options = [];

  constructor(name, label, options = []) {
    super(name, label, h("select"));
    this.offer(options);
  }

  get value() {
    return this.control.value;
  }

  set value(value) {
    const isOffered = this.#options.some(([each]) => each === value);
    const options = isOffered ? this.#options : [...this.#options, [value, value]];
    const shown = [...this.control.options].map((option) => [option.value, option.text]);
    if (JSON.stringify(shown) !== JSON.stringify(options)) {
      fill(
        this.control,
        options.map(([each, text]) => h("option", { value: each }, text)),
      );
    }
    this.control.value = value;
  }

  offer(options) {
    const value = this.control.options.length ? this.value : (options[0]?.[0] ?? "");
    this.#options = options;
    this.value = value;
  }
}

function reveal(element) {
  const { top, bottom } = element.getBoundingClientRect();
  if (top > innerHeight - IN_SIGHT || bottom < 0)
    scrollBy({ top: top - innerHeight / 3, behavior: "smooth" });
}

export class Form {
  #shown = {};
  #timer;
  #isTyping = false;
  #isAwaited = false;

  /**
   * `rows` holds fields, and lists of things that stand side by side. Sending sets each field's
   * key, and puts the keys in `resets` back to their defaults. A `live` form is sent as one types.
   * `examples` maps a name to a state, which is the default in whatever it does not say.
   */
  constructor(view, { rows, action, examples = {}, resets = [], live = false }) {
    this.view = view;
    this.fields = rows.flat().filter((each) => each instanceof Field);
    this.resets = Object.fromEntries(resets.map((key) => [key, view.module.defaults[key]]));
    const button = h("button.primary", { type: "submit", title: "Ctrl+Enter" }, action);
    const shown = (each) => each.element ?? each;
    const lines = rows.map((row) =>
      Array.isArray(row) ? h("div.row", row.map(shown)) : shown(row),
    );
    lines.findLast((each) => each.matches(".row")).append(button);
    this.examples = h("div.examples", { role: "group", "aria-label": "Examples" });
    this.element = h(
      "form.card.question",
      { "aria-label": view.module.title },
      lines,
      this.examples,
    );
    this.offer(examples);
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#isAwaited = true;
      queueMicrotask(() => this.send()); // After the Output has dropped its old answers.
    });
    this.element.addEventListener("keydown", (event) => {
      const sends = event.ctrlKey || event.metaKey || event.target.matches("[enterkeyhint=go]");
      if (event.key !== "Enter" || event.isComposing || event.shiftKey || !sends) return;
      event.preventDefault();
      this.element.requestSubmit();
    });
    this.element.addEventListener("input", ({ target }) => {
      if (target.matches("select")) return this.send();
      clearTimeout(this.#timer);
      if (!live || !target.name || target.value.length > LONGEST_LIVE) return;
      this.#timer = setTimeout(() => this.send(true), PAUSE);
    });
  }

  get values() {
    return Object.fromEntries(this.fields.map((field) => [field.name, field.value]));
  }

  /** A run of typing makes one entry in the history. */
  send(isTyping = false) {
    clearTimeout(this.#timer);
    const values = this.values;
    const isSame = Object.entries(values).every(([key, value]) => this.view.state[key] === value);
    this.view.set(
      { ...values, ...(isSame ? {} : this.resets) },
      { replace: isTyping && this.#isTyping },
    );
    this.#isTyping = isTyping;
  }

  offer(examples) {
    const { defaults } = this.view.module;
    const blank = {
      ...Object.fromEntries(this.fields.map(({ name }) => [name, defaults[name]])),
      ...this.resets,
    };
    const buttons = Object.entries(examples).map(([name, state]) => {
      const onclick = () => {
        this.#isAwaited = true;
        this.view.set({ ...blank, ...state }, { reset: true });
      };
      return h("button.chip", { type: "button", dir: "auto", onclick }, name);
    });
    fill(
      this.examples,
      buttons.length > 0 && h("span", { "aria-hidden": true }, "Examples"),
      buttons,
    );
  }

  /** Fill in the fields. Unsent edits stay, unless their key has changed or this is a `reset`. */
  show(state, reset) {
    if (reset) clearTimeout(this.#timer);
    this.#isTyping = false;
    for (const field of this.fields) {
      if (reset || state[field.name] !== this.#shown[field.name]) field.value = state[field.name];
    }
    this.#shown = state;
  }

  /**
   * Take the outcome of a question: show an error under the field that it names, and return that
   * field, if there is one. On a small screen, what was asked for by a button comes into sight.
   */
  settle(error) {
    const blamed = this.fields.find((field) => field.name === error?.field);
    for (const field of this.fields) field.blame(field === blamed ? error : null);
    if (this.#isAwaited)
      requestAnimationFrame(() => reveal(blamed?.complaint ?? this.element.nextElementSibling));
    this.#isAwaited = false;
    return blamed;
  }
}
