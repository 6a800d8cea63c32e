// @ts-check
// The Cite dialog. Python wrote every citation; this only shows one and copies it.
(() => {
  const { make, load } = Object(window).febook;
  const source = document.head.querySelector("[name=febook-citations]")?.getAttribute("content");
  const FORMS = { text: "Plain text", bibtex: "BibTeX", csl: "CSL-JSON" };
  /** @type {Record<string, string>[]} */
  let choices = [];

  const what = make("select", { id: "cite-what" });
  const part = make("div", {}, make("label", { htmlFor: what.id }, "What to cite"), what);
  const radios = Object.keys(FORMS).map((value) =>
    make("input", { type: "radio", name: "cite-form", value, checked: value === "text" }),
  );
  const labels = Object.values(FORMS).map((name, i) => make("label", {}, radios[i], name));
  const output = make("textarea", { readOnly: true, rows: 8, ariaLabel: "Citation" });
  const copy = make("button", { type: "button", className: "button primary" }, "Copy");
  const close = make("button", { type: "button", className: "button" }, "Close");
  const status = make("p", { role: "status" });
  const dialog = make(
    "dialog",
    { className: "cite-dialog", ariaLabel: "Cite" },
    make("h2", {}, "Cite"),
    part,
    make("fieldset", {}, make("legend", {}, "Format"), ...labels),
    output,
    make("div", { className: "cite-actions" }, copy, close, status),
  );

  function fill() {
    const form = radios.find((radio) => radio.checked)?.value ?? "text";
    output.value = choices[what.selectedIndex]?.[form] ?? "";
    copy.disabled = !choices.length;
    status.textContent = choices.length ? "" : "The citations are missing from this copy.";
  }

  /** Offer the parts of a section, with this one chosen. @param {string} id */
  async function open(id) {
    if (!("febookCitations" in window)) await load(source);
    /** @type {(typeof choices)[]} */
    const sections = Object.values(Object(window).febookCitations ?? {});
    choices = sections.find((parts) => parts.some((one) => one.id === id)) ?? [];
    what.replaceChildren(...choices.map((one) => new Option(one.label, one.id, false, one.id === id)));
    part.hidden = choices.length < 2;
    fill();
    if (!dialog.isConnected) document.body.append(dialog);
    dialog.showModal();
  }

  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(output.value);
      status.textContent = "Copied.";
    } catch {
      output.focus();
      output.select();
      status.textContent = "This browser would not copy it. It is selected for you to copy.";
    }
  });
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("change", fill);
  for (const button of document.querySelectorAll("button[data-cite]")) {
    button.addEventListener("click", () => open(button.getAttribute("data-cite") ?? ""));
  }
})();
