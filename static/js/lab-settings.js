// Hides, and so leaves out of the link, the settings that the chosen algorithm does not take.

for (const settings of document.querySelectorAll(".lab-settings")) {
  const offer = (part, applies) => {
    part.hidden = !applies;
    for (const input of part.querySelectorAll("input")) input.disabled = !applies;
  };
  const update = () => {
    const algorithm = settings.querySelector("select").value;
    for (const part of settings.querySelectorAll("[data-algorithms]")) {
      offer(part, part.dataset.algorithms.split(" ").includes(algorithm));
    }
    for (const part of settings.querySelectorAll("[data-technique]")) {
      offer(part, !!settings.querySelector(`[value="${part.dataset.technique}"]:checked:enabled`));
    }
    const weights = settings.querySelector(".lab-weights :checked");
    if (weights) settings.querySelector(".lab-weights input").value = weights.dataset.evaluation;
  };
  settings.addEventListener("change", update);
  settings.closest("form").addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
  });
  update();
}
