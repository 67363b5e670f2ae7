// A second click on a slow form would send it again, and drop the first reply with its session.

const PATIENCE = 5000; // Milliseconds. The page stays after a download or a stopped load.

let sent = new WeakMap();
addEventListener("pageshow", () => (sent = new WeakMap()));

document.addEventListener("submit", (event) => {
  const { target: form, timeStamp } = event;
  if (event.defaultPrevented || form.method !== "post") return;
  if (timeStamp - sent.get(form) < PATIENCE) event.preventDefault();
  else sent.set(form, timeStamp);
});
