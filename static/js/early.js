// A page is drawn before its scripts have come. What the visitor does meanwhile is held here, and
// done in order once they have all run. This is the one script that the page waits for.

(() => {
  const KINDS = "change click focusin input keydown pointercancel pointerdown pointermove pointerup submit toggle";
  // These work with no script. A link marked data-onward does not.
  const NATIVE = "a[href]:not([data-onward]), input, label, select, summary, textarea";
  const holding = new AbortController();
  const held = [];

  const contentOf = (field) => (field.matches("[type=checkbox], [type=radio]") ? "checked" : "value");
  const isTyped = ({ type, target }) => type === "input" && target.type !== "file";
  // Enter in a field makes the browser press a button, or send the form.
  const followsKey = (event) => event.type === "submit" || (event.type === "click" && !event.detail);

  function hold(event) {
    const { type, target } = event;
    if ((type === "click" && target.closest(NATIVE)) || (type === "pointermove" && !event.buttons)) return;
    event.stopImmediatePropagation();
    if (type === "click" || type === "submit") {
      event.preventDefault();
      document.documentElement.classList.add("waiting");
    }
    held.push({ event, content: isTyped(event) ? target[contentOf(target)] : undefined });
  }

  /** Says whether a script took the event for its own. */
  function repeat({ event, content }) {
    const { type, target } = event;
    // A form is sent with what it held then, not with what was typed afterwards.
    if (content !== undefined && target[contentOf(target)] !== content) target[contentOf(target)] = content;
    if (type !== "submit") return !target.dispatchEvent(new event.constructor(type, event));
    target.requestSubmit(event.submitter);
    return false;
  }

  for (const kind of KINDS.split(" ")) addEventListener(kind, hold, { capture: true, signal: holding.signal });

  // On the window, so that it comes after htmx's own listener on the document.
  addEventListener("DOMContentLoaded", () => {
    holding.abort();
    document.documentElement.classList.remove("waiting");
    let keyTaken = false;
    for (const each of held) {
      const taken = !(keyTaken && followsKey(each.event)) && repeat(each);
      keyTaken = taken && each.event.type === "keydown";
    }
  });
})();
