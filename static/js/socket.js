// A page's socket: acknowledges each frame, and says in #offline when the connection is lost.

const NOT_FOUND = 4404;
const COOKIE_WAIT = 2000; // The old session ends before the other tab is given the new one.
const say = (text) => (document.getElementById("offline").textContent = text);

htmx.config.wsReconnectDelay = (tries) => Math.min(250 * 2 ** tries, 4000) * (1 + Math.random());
document.addEventListener("htmx:wsOpen", () => say(""));
document.addEventListener("htmx:wsClose", ({ detail }) => {
  // Signing in or out elsewhere changes the session: the page finds out what this visitor may see.
  if (detail.event.code === NOT_FOUND) setTimeout(() => location.reload(), COOKIE_WAIT);
  else say("The connection was lost. Reconnecting…");
});
document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  detail.socketWrapper.sendImmediately("seen");
});
