// The lab's side of <init-lab>. It hears only the page that frames it, and says nothing until spoken to.
import { open } from "../state/flow";
import { writeLink } from "../state/link";
import { currentView, onChange, state } from "../state/state";

export function listenToHost(): void {
  let origin: string | undefined;
  let told: unknown;
  const tell = (type: string, detail: unknown) => {
    if (origin) parent.postMessage({ initlab: type, detail }, origin);
  };
  const tellHeight = () => {
    // A lab that shrank to its empty page, only to grow again, would make the host's page jump twice.
    const empty = state.status === "computing" && !currentView()?.report();
    if (!empty) tell("height", Math.ceil(document.body.getBoundingClientRect().height));
  };
  const tellReport = () => {
    const report = currentView()?.report();
    if (!origin || !report || report === told || state.status !== "live" || state.held) return;
    told = report;
    tell(state.link.view === "exercise" ? "result" : "report", report);
  };

  addEventListener("message", ({ source, data, origin: from }) => {
    if (source !== parent || data?.initlab !== "settings") return;
    origin = from === "null" ? "*" : from; // a page opened from a file has no origin to name
    const changes = Object.entries(data.detail ?? {});
    if (changes.length) {
      // A new lesson brings its own view and settings; any other change leaves the rest as the reader has it.
      const lesson = typeof data.detail.lesson === "string";
      const link = new URLSearchParams(writeLink(state.link));
      for (const name of [
        "n",
        ...(lesson ? ["view", "show", "quantity", "scale", ...Object.keys(state.link.values)] : []),
      ])
        link.delete(name);
      for (const [name, value] of changes) {
        if (typeof value === "string") link.set(name, value);
        else link.delete(name);
      }
      open(link.toString());
    }
    tellHeight();
    tellReport();
  });
  new ResizeObserver(tellHeight).observe(document.body);
  onChange(tellReport);
}
