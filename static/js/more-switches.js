// The folded switches of a settings form: their summary names those that are on.

export function summariseFolded(settings) {
  const fold = settings.querySelector(".more-switches");
  const boxes = [...fold.querySelectorAll("[type=checkbox]")];
  const offered = boxes.filter((box) => !box.closest(".more-switches [hidden]"));
  const on = offered.filter((box) => box.checked).map((box) => box.labels[0].textContent.trim());
  fold.hidden = !offered.length;
  fold.querySelector(".ticked").textContent = on.length ? `${on.length} on: ${on.join(", ")}` : "";
}
