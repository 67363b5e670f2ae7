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
