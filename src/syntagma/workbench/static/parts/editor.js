// A field for notation. Under a real textarea lies a coloured copy, which marks faults in place.

import { fill, h } from "./dom.js";
import { Field, VERBATIM, wording } from "./form.js";

const LONGEST_COLOURED = 500; // Of a line.
const KINDS = ["comment", "quoted", "sign"];

/** Each pattern has a group for each of the kinds. */
export const GRAMMAR =
  /((?:^|\s)#.*)|((?<![\p{L}\d])(?:'[^']*'|"[^"]*"))|(->|::=|→|=>|\||\[[\d.]+\])/gu;
export const RULES =
  /((?:^|\s)[#!].*)|("[^"]*"|\{[^}]*\})|(\.o\.|->|<=>|=>|\|\||\b(?:define|regex|LEXICON)\b)/gu;
export const LOGIC = /(^\s*#.*)|("[^"]*")|(<->|->|[&|\\¬∀∃∧∨→λ-]|\b(?:all|exists)\b)/gu;

export class Editor extends Field {
  #lines = [];
  #error = null;
  #findings = [];

  /** With `rows` of 1, it has no line numbers, and Enter sends the form. */
  constructor(name, label, syntax, { rows = 8, ...settings } = {}) {
    const control = h("textarea", {
      rows: 1,
      dir: "ltr",
      enterkeyhint: rows === 1 && "go",
      ...VERBATIM,
    });
    const copy = h("div.copy", { "aria-hidden": true });
    const sheet = h("div.sheet", { style: { "--rows": rows } }, copy, control);
    const box = h(rows === 1 ? "div.editor" : "div.editor.numbered", sheet);
    super(name, label, control, { box, ...settings });
    Object.assign(this, { syntax, copy, box, notes: h("ul.findings") });
    this.complaint.after(this.notes);
    control.addEventListener("input", () => {
      [this.#error, this.#findings] = [null, []]; // Their places have moved.
      this.#paint();
    });
  }

  get value() {
    return this.control.value;
  }

  set value(value) {
    super.value = value;
    this.#paint();
  }

  blame(error) {
    super.blame(error);
    this.#error = error;
    if (error) this.advise([]);
    this.#paint();
    const faulty = this.copy.querySelector(".faulty");
    if (faulty && document.activeElement !== this.control)
      this.box.scrollTop = faulty.offsetTop - 60;
  }

  /** Show doubts that do not stop the work. */
  advise(findings) {
    this.#findings = findings;
    fill(
      this.notes,
      findings.map((each) => h("li", this.place(each), wording(each))),
    );
    this.#paint();
  }

  /** Return a button that puts the caret at a fault. */
  place({ line, column }) {
    if (!line) return null;
    const onclick = () => {
      const lines = this.value.split("\n");
      const before = [
        ...lines.slice(0, line - 1),
        [...(lines[line - 1] ?? "")].slice(0, column - 1).join(""),
      ];
      const offset = before.join("\n").length;
      this.control.setSelectionRange(offset, offset);
      this.control.focus();
    };
    const text = this.value.includes("\n")
      ? `Line ${line}, column ${column ?? 1}`
      : `Column ${column ?? 1}`;
    return [h("button.link", { type: "button", onclick }, text), ": "];
  }

  /** Only lines that have changed are made again. */
  #paint() {
    const kind = this.#error ? "faulty" : "doubtful";
    const byLine = Map.groupBy(this.#error ? [this.#error] : this.#findings, (each) => each.line);
    const elements = [...this.copy.children];
    const lines = this.value.split("\n").map((text, i) => {
      const marks = byLine.get(i + 1)?.map(({ column, width }) => [(column ?? 1) - 1, width ?? 1]);
      const key = marks ? [text, kind, marks].join("\n") : text;
      if (key === this.#lines[i]) return key;
      const element = marks
        ? h(`div.${kind}`, this.#marked(text, marks))
        : h("div", this.#coloured(text));
      if (elements[i]) elements[i].replaceWith(element);
      else this.copy.append(element);
      return key;
    });
    elements.slice(lines.length).forEach((element) => element.remove());
    this.#lines = lines;
  }

  /** Each mark is a start and a width, in code points. It grows to the end of its word. */
  #marked(text, marks) {
    const characters = [...text];
    const isInWord = (i) => /[\p{L}\p{M}\d_]/u.test(characters[i] ?? "");
    const slice = (start, end) => characters.slice(start, end).join("");
    const pieces = [];
    let end = 0;
    for (const [start, width] of marks.toSorted(([a], [b]) => a - b)) {
      if (start < end) continue;
      pieces.push(this.#coloured(slice(end, start)));
      end = start + width;
      while (isInWord(end - 1) && isInWord(end)) end++;
      pieces.push(h("mark", slice(start, end)));
    }
    return [pieces, this.#coloured(slice(end))];
  }

  #coloured(text) {
    if (text.length > LONGEST_COLOURED) return text;
    const pieces = text.split(this.syntax);
    return pieces.map(
      (piece, i) => piece && (i % 4 ? h(`span.${KINDS[(i % 4) - 1]}`, piece) : piece),
    );
  }
}
