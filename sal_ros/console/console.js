// What must not wait for the server, or cannot be done there.

async function stopRobot() {
  const answer = fetch("/stop", { method: "POST" }).then((response) => response.json());
  if (window.socket?.connected) emitEvent("stopped");
  const { success, text } = await answer.catch(() => ({ text: "The console does not answer." }));
  Quasar.Notify.create(
    success
      ? { message: text, color: "grey-9", timeout: 1500 }
      : { message: `NOT STOPPED. ${text}`, color: "negative", timeout: 15000 },
  );
}

const sent = [];
let recalled = 0;

function sendLine(emit) {
  const line = document.getElementById("line");
  // The socket would keep the line for later, when nobody expects the robot to move any more.
  if (!line.value.trim() || !window.socket.connected) return;
  emit(line.value);
  recalled = sent.push(line.value);
  line.value = "";
}

function forgetLines() {
  recalled = sent.length = 0;
}

function pressOnce(click, emit) {
  // The second half of a double click would land on whichever button has taken this one's place.
  if (click.detail < 2 && window.socket.connected) emit();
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
    if (step && event.target.id === "line") {
      recalled = Math.max(0, Math.min(sent.length, recalled + step));
      event.target.value = sent[recalled] ?? "";
      event.preventDefault();
    }
  },
  true,
);

// A suggestion that is taken goes away, and the keyboard's place in the page with it.
addEventListener("click", (event) => {
  if (event.target.matches(".suggestion") && !event.detail) document.getElementById("line").focus();
});
