// The server takes a megabyte of form fields, but five of a file, so a long paste is sent as one.

const LONGEST_FIELD = 250_000; // Characters, of up to four bytes each.

const form = document.getElementById("import");
const status = document.getElementById("importing");

form.addEventListener("formdata", ({ formData }) => {
  const text = formData.get("text");
  if (text.length <= LONGEST_FIELD || form.elements.file.files.length) return;
  formData.set("file", new File([text], "pasted.txt"));
  formData.set("text", "");
});
form.addEventListener("submit", () => (status.textContent = "Reading the games…"));
addEventListener("pageshow", () => (status.textContent = ""));
