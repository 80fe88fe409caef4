// The place where answers appear. Only the latest question's answer is ever shown.

import { capitalised, fill, h } from "./dom.js";
import { Refusal, request } from "./server.js";

const KEPT = 12; // Answers, so that changing a tab or going back asks nothing.
const GRACE = 1500; // Giving up on a request stops a worker, which is not worth it for a quick one.
const STALE = Symbol("stale");

const QUOTED_OR_CODE = /((?<!\w)'[^'\n]*'|“[^”\n]*”)|`([^`\n]+)`/;

/** A message, in which `this` is code. What it quotes is the user's, and stays as it is. */
export function prose(text) {
  return text
    .split(QUOTED_OR_CODE)
    .map((piece, i) => (piece && i % 3 === 2 ? h("code", piece) : piece));
}

const notice = (text, kind = "plain") => h(`p.notice.${kind}`, prose(text));

export const empty = (text) => h("p.empty", prose(text));

export function failure(error, retry) {
  const hasCarets = /\n *\^/.test(error.message);
  return h(
    "div.notice.bad",
    { role: "alert" },
    hasCarets ? h("pre", error.message) : h("p", prose(capitalised(error.message))),
    retry && h("button", { type: "button", onclick: retry }, "Try again"),
  );
}

export class Output {
  element = h("div.output", { tabindex: -1 });
  #requests = new Map();
  #wanted = new Set();

  /** An error that names a field of `form` is shown there. `failed` is called on any error. */
  constructor(form, failed) {
    Object.assign(this, { form, failed });
    form?.element.addEventListener("submit", () => this.#forget((entry) => entry.isDone));
  }

  /** Show what `task(ask)` returns. Once a later task has begun, `ask` no longer returns. */
  async load(task) {
    const wanted = (this.#wanted = new Set());
    const warnings = new Set();
    const ask = async (path, body) => {
      const key = JSON.stringify([path, body]);
      wanted.add(key);
      const answer = await this.#answer(key, path, body);
      if (wanted !== this.#wanted) throw STALE;
      answer.warnings?.forEach((warning) => warnings.add(warning));
      return answer;
    };
    this.element.ariaBusy = true;
    setTimeout(() => this.#forget((entry, key) => this.#isAbandoned(entry, key)), GRACE);
    let content;
    let error = null;
    try {
      content = await task(ask);
    } catch (thrown) {
      error = thrown;
    }
    if (wanted !== this.#wanted) return;
    const field = this.form?.settle(error);
    if (error) {
      if (!(error instanceof Refusal)) reportError(error);
      const mayPass = ["unreachable", "busy"].includes(error.code);
      content = field
        ? empty(`Nothing to show yet. See the note under “${field.label}”.`)
        : failure(error, mayPass && (() => this.load(task)));
      this.failed?.();
    }
    this.#replace(
      [...warnings].map((text) => notice(capitalised(text), "warning")),
      content,
    );
  }

  #answer(key, path, body) {
    if (!this.#requests.has(key)) {
      const controller = new AbortController();
      const made = {
        controller,
        answer: request(path, body, controller.signal),
        began: performance.now(),
      };
      made.answer.then(
        () => (made.isDone = true),
        () => this.#forget((each) => each === made),
      );
      const done = [...this.#requests.values()].filter((each) => each.isDone);
      if (done.length > KEPT) this.#forget((each) => each === done[0]);
      this.#requests.set(key, made);
    }
    const entry = this.#requests.get(key);
    this.#requests.delete(key); // The one that was used longest ago stays first.
    this.#requests.set(key, entry);
    return entry.answer;
  }

  #isAbandoned(entry, key) {
    return !entry.isDone && !this.#wanted.has(key) && performance.now() - entry.began > 0.9 * GRACE;
  }

  #forget(isUnwanted) {
    for (const [key, entry] of this.#requests) {
      if (!isUnwanted(entry, key)) continue;
      this.#requests.delete(key);
      if (!entry.isDone) entry.controller.abort();
    }
  }

  /** The keyboard's place survives: it goes to the new element with the same `data-key`. */
  #replace(...content) {
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    fill(this.element, content).ariaBusy = false;
    if (!focused) return;
    const key = focused.dataset.key;
    const same = key && this.element.querySelector(`[data-key="${CSS.escape(key)}"]`);
    (same || this.element).focus({ preventScroll: true });
  }
}
