// What the training pages share.

// A double click is one action. Its second half may even land on the next page, where Resume has
// taken the place of Stop.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button.button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// A form with `data-kept` keeps its one text while the page's other forms reload it.
for (const form of document.querySelectorAll("form[data-kept]")) {
  const [box, key] = [form.querySelector("[type=text]"), `draft ${form.action}`];
  box.value ||= sessionStorage.getItem(key) ?? "";
  box.addEventListener("input", () => sessionStorage.setItem(key, box.value));
  form.addEventListener("submit", () => sessionStorage.removeItem(key));
}
