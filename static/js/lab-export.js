// A choice from a list updates the preview, and a wide tree opens at its root.

const form = document.getElementById("export");
const canvas = document.querySelector(".canvas");

form.addEventListener("change", (event) => event.target.matches("select") && form.requestSubmit());
canvas.scrollLeft = canvas.querySelector(".node").getBoundingClientRect().left - innerWidth / 2;
