// @ts-check
// febook.lab.editor: a plain textarea with clear letters, laid over a coloured copy of its text.
(() => {
  "use strict";
  const { lab, make } = Object(window).febook;
  const STEP = "    ";
  /** Longer code is left uncoloured, so that typing stays quick. */
  const MOST_COLOURED = 20_000;
  const KEYWORDS =
    "False None True and as assert break class continue def del elif else except finally for " +
    "from global if import in is lambda nonlocal not or pass raise return try while with yield";
  /** Each group is named as Pygments names it, so the colours are those of every listing. */
  const TOKENS = new RegExp(
    [
      /(?<c>#.*)/.source,
      /(?<s>"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/.source,
      /(?<m>\b\d[\d_]*(?:\.\d*)?(?:e[-+]?\d+)?)/.source,
      /(?<=\b(?:def|class) )(?<nf>\w+)/.source,
      `\\b(?<k>${KEYWORDS.replaceAll(" ", "|")})\\b`,
    ].join("|"),
    "g",
  );

  /** @param {string} code */
  function coloured(code) {
    const pieces = [];
    let done = 0;
    for (const found of code.length > MOST_COLOURED ? [] : code.matchAll(TOKENS)) {
      const [kind] = Object.entries(found.groups ?? {}).find(([, text]) => text) ?? [];
      pieces.push(code.slice(done, found.index), make("span", kind, found[0]));
      done = found.index + found[0].length;
    }
    return [...pieces, `${code.slice(done)}\n`];
  }

  /** Type over a stretch of text, in the one way that Undo knows of.
   * @param {HTMLTextAreaElement} area @param {number} from @param {number} to @param {string} text */
  function type(area, from, to, text) {
    area.setSelectionRange(from, to);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  const lineStart = (text = "", at = 0) => text.slice(0, at).lastIndexOf("\n") + 1;

  /** @param {HTMLTextAreaElement} area @param {boolean} outwards */
  function indent(area, outwards) {
    const { value, selectionStart: from, selectionEnd: to } = area;
    if (from === to && !outwards) return type(area, from, to, STEP);
    const start = lineStart(value, from);
    const end = `${value}\n`.indexOf("\n", Math.max(from, to - 1));
    const before = value.slice(start, end);
    const after = outwards ? before.replace(/^ {1,4}/gm, "") : before.replace(/^(?=.)/gm, STEP);
    if (after === before) return;
    type(area, start, end, after);
    const caret = Math.max(start, from + after.length - before.length);
    if (from === to) area.setSelectionRange(caret, caret);
    else area.setSelectionRange(start, start + after.length);
  }

  /** @param {HTMLTextAreaElement} area */
  function newLine(area) {
    const { value, selectionStart: from, selectionEnd: to } = area;
    const line = value.slice(lineStart(value, from), from);
    const deeper = /^[^#]*[:([{]\s*$/.test(line) ? STEP : "";
    type(area, from, to, `\n${line.match(/^ */)}${deeper}`);
  }

  /** @param {string} label @param {() => void} run */
  lab.editor = (label, run) => {
    const area = make("textarea");
    const copy = make("pre");
    copy.setAttribute("aria-hidden", "true");
    const asTyped = { autocapitalize: "off", autocorrect: "off", autocomplete: "off" };
    const attributes = { ...asTyped, spellcheck: "false", wrap: "off", "aria-label": label };
    for (const [name, value] of Object.entries(attributes)) area.setAttribute(name, value);
    const paint = () => copy.replaceChildren(...coloured(area.value));

    // Someone who is only tabbing through the page must neither be caught nor change the code.
    let editing = false;
    area.addEventListener("pointerdown", () => (editing = true));
    area.addEventListener("blur", () => (editing = false));
    area.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
      else if (event.key === "Tab" && editing) indent(area, event.shiftKey);
      else {
        if (event.key === "Escape") editing = false;
        return;
      }
      event.preventDefault();
    });
    // A phone's keyboard sends no Enter key, only this.
    let typing = false;
    area.addEventListener("beforeinput", (/** @type {InputEvent} */ event) => {
      if (typing || event.inputType !== "insertLineBreak") return;
      event.preventDefault();
      typing = true;
      newLine(area);
      typing = false;
    });
    area.addEventListener("input", () => {
      editing = true;
      paint();
    });
    // The box round both scrolls. The textarea must not, or it would slip off its copy.
    area.addEventListener("scroll", () => area.scrollTo(0, 0));

    return {
      area,
      element: make("div", "lab-code highlight", make("div", "", copy, area)),
      /** @param {string} code */
      set(code) {
        if (area.value === code && copy.firstChild) return;
        area.value = code;
        paint();
      },
      /** Replace the code so that Undo brings it back. @param {string} code */
      replace(code) {
        area.focus({ preventScroll: true });
        type(area, 0, area.value.length, code);
      },
      /** @param {number} line */
      select(line) {
        const lines = area.value.split("\n");
        const end = lines.slice(0, line).join("\n").length;
        area.focus();
        area.setSelectionRange(lineStart(area.value, end), end);
      },
    };
  };
})();
