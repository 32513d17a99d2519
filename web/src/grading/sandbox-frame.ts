// The script of the sandboxed frame. Its worker inherits the frame's lack of an origin, and its policy.
addEventListener(
  "message",
  ({ data, ports }) => {
    const worker = new Worker(data, { type: "module" });
    worker.onerror = (event) => {
      event.preventDefault();
      parent.postMessage("crashed", "*");
    };
    worker.postMessage(null, [...ports]);
  },
  { once: true },
);
