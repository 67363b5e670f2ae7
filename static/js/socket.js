// A page's socket: acknowledges each frame, and says in #offline when the connection is lost.

const NOT_FOUND = 4404;
const TRY_LATER = 1013;
const COOKIE_WAIT = 2000; // The old session ends before the other tab is given the new one.
const say = (text) => (document.getElementById("offline").textContent = text);

// htmx counts failures to connect, but a socket that is turned away has connected.
let tries = 0;
htmx.config.wsReconnectDelay = () => Math.min(250 * 2 ** tries++, 4000) * (1 + Math.random());
document.addEventListener("htmx:wsClose", ({ detail }) => {
  // Signing in or out elsewhere changes the session: the page finds out what this visitor may see.
  if (detail.event.code === NOT_FOUND) setTimeout(() => location.reload(), COOKIE_WAIT);
  else if (detail.event.code === TRY_LATER) say("The server has no room for this page’s live view. Trying again…");
  else say("The connection was lost. Reconnecting…");
});
document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  tries = 0;
  if (document.getElementById("offline").textContent) say("");
  detail.socketWrapper.sendImmediately("seen");
});
