// What must not wait for the server, or cannot be done there.

const SILENCE = 3000;

async function stopRobot() {
  const request = fetch("/stop", { method: "POST" }).then((response) => response.json());
  // A request that is late is not aborted, since a late stop is better than none.
  const patience = new Promise((_, giveUp) => setTimeout(giveUp, SILENCE + 1000));
  const answer = Promise.race([request, patience]);
  if (window.socket?.connected) emitEvent("stopped");
  const { success, text } = await answer.catch(() => ({ text: "The console does not answer." }));
  Quasar.Notify.create(
    success
      ? { message: text, color: "grey-9", timeout: 1500 }
      : { message: `NOT STOPPED. ${text}`, color: "negative", timeout: 15000 },
  );
}

let watchdog;

function beat() {
  document.body.classList.remove("lost");
  clearTimeout(watchdog);
  watchdog = setTimeout(() => document.body.classList.add("lost"), SILENCE);
}

function connected() {
  // The socket would keep an event for later, when nobody expects the robot to move any more.
  return window.socket?.connected && !document.body.classList.contains("lost");
}

const sent = [];
let recalled = 0;
let draft = "";

function sendLine(emit) {
  const line = document.getElementById("line");
  if (!line.value.trim() || !connected()) return;
  // These two words answer the card that is shown, as its buttons do.
  const ruling = line.value.match(/^\s*(approve|reject)[.!\s]*$/i)?.[1].toLowerCase();
  const button = ruling && document.querySelector(`.${ruling}`);
  if (button) button.click();
  else emit(line.value);
  recalled = sent.push(line.value);
  line.value = draft = "";
  showLatest();
}

function beginLine(words) {
  const line = document.getElementById("line");
  line.value = words;
  line.focus();
}

function recall(line, step) {
  if (recalled === sent.length) draft = line.value;
  const next = Math.max(0, Math.min(sent.length, recalled + step));
  if (next !== recalled) line.value = sent[next] ?? draft;
  recalled = next;
}

function forgetLines() {
  recalled = sent.length = 0;
  draft = "";
}

function showLatest() {
  document.querySelector(".remark:last-child")?.scrollIntoView({ block: "nearest" });
}

function pointAt(click, emit) {
  const thing = click.target.closest("[data-thing]")?.dataset.thing;
  if (thing && connected()) emit(thing);
}

const highlight = new CSSStyleSheet();
document.adoptedStyleSheets = [highlight];

function showPointed(thing) {
  const it = `[data-thing="${CSS.escape(thing)}"]`;
  highlight.replaceSync(`${it} .pill rect, polygon${it} { stroke: var(--teal); stroke-width: 3; }`);
  if (thing) document.querySelector(".composer").scrollIntoView({ block: "nearest" });
}

function pressOnce(click, emit) {
  // The second half of a double click would land on whichever button has taken this one's place.
  if (click.detail < 2 && connected()) emit();
}

function showFrame(camera, jpeg) {
  const image = document.getElementById(`camera-${camera}`);
  if (!image) return;
  image.hidden = !jpeg;
  if (jpeg) image.src = `data:image/jpeg;base64,${jpeg}`;
}

addEventListener(
  "keydown",
  (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Escape" && !event.repeat) stopRobot();
    if (event.altKey && event.code === "KeyA" && !event.repeat) {
      document.querySelector(".approve")?.click();
    }
    // A key that is held must not go on to press whichever button has the focus next.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (step && event.target.id === "line") {
      recall(event.target, step);
      event.preventDefault();
    }
  },
  true,
);

// A button that is pressed often goes away, and the keyboard's place in the page would go with it.
let focused;
addEventListener("pointerdown", () => (focused = undefined), true);
addEventListener("focusin", ({ target }) => {
  const heirs = [target.closest("[data-refocus]")?.dataset.refocus];
  // After a touch, the line would bring up a phone's keyboard.
  if (target.matches(":focus-visible")) heirs.push("#line");
  focused = { target, heirs: heirs.filter(Boolean) };
});

function keepFocus() {
  if (focused && !focused.target.isConnected && document.activeElement === document.body) {
    const heir = focused.heirs.map((it) => document.querySelector(it)).find(Boolean);
    heir?.focus({ preventScroll: true });
  }
}

// A reply is unread from when it comes until it has been on the screen.
let latestReply;
const reading = new IntersectionObserver((entries) => {
  const seen = entries.some((entry) => entry.isIntersecting);
  document.body.classList.toggle("unread", !seen);
  if (seen) reading.disconnect();
});

function watchLatestReply() {
  const reply = [...document.querySelectorAll(".remark.own")].at(-1);
  if (reply === latestReply) return;
  latestReply = reply;
  reading.disconnect();
  if (reply) reading.observe(reply);
  else document.body.classList.remove("unread");
}

addEventListener("DOMContentLoaded", () => {
  beat();
  new MutationObserver(() => {
    keepFocus();
    watchLatestReply();
  }).observe(document.body, { childList: true, subtree: true });
});
