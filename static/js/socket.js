// A page's socket: acknowledges each frame, reconnects, and says in #offline why it is closed.

const NOT_FOUND = 4404;
const CAUSES = {
  1011: "The server failed to draw this page’s live view",
  1013: "The server has no room for this page’s live view",
};
const RETRIED_BY_HTMX = [1006, 1011, 1012, 1013];
const COOKIE_WAIT = 2000; // The old session ends before the other tab is given the new one.
const say = (text) => (document.getElementById("offline").textContent = text);

// htmx counts failures to connect, but a socket that is turned away has connected.
let tries = 0;
htmx.config.wsReconnectDelay = () => Math.min(250 * 2 ** tries++, 4000) * (1 + Math.random());
document.addEventListener("htmx:wsClose", ({ detail: { event, socketWrapper } }) => {
  if (event.code === NOT_FOUND) {
    // The page finds out what this visitor may see now.
    say("You have signed in or out, or this has been deleted. Reloading…");
    setTimeout(() => location.reload(), COOKIE_WAIT);
    return;
  }
  const cause = CAUSES[event.code] && (event.reason || CAUSES[event.code]);
  say(cause ? `${cause}. Trying again…` : "The connection was lost. Reconnecting…");
  // Servers and proxies close a socket that is old or idle with other codes.
  if (!RETRIED_BY_HTMX.includes(event.code)) setTimeout(socketWrapper.reconnect, htmx.config.wsReconnectDelay());
});
document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  tries = 0;
  if (document.getElementById("offline").textContent) say("");
  detail.socketWrapper.sendImmediately("seen");
});
