// Keeps the address bar and the settings in step, without adding to the history.
import { open } from "./flow";
import { type Link, writeLink } from "./link";
import { onChange, state } from "./state";

/** The link to what is on screen: tidied by Python, and never holding a value that it refused. */
export function currentLink(): Link {
  const settled = state.status !== "computing" && state.activity !== "download" && state.activity !== "boot";
  const refused = state.status !== "error" || state.problem?.setting;
  return { ...state.link, values: (settled && refused && state.plan?.values) || state.link.values };
}

export function fullAddress(link: Link): string {
  return `${location.href.split(/[?#]/)[0]}#${writeLink(link)}`;
}

export function followAddress(): void {
  let timer = 0;
  const read = () => open(`${location.search.slice(1)}&${location.hash.slice(1)}`);
  const write = () => {
    const address = fullAddress(currentLink());
    try {
      if (address !== location.href) history.replaceState(null, "", address);
    } catch {
      // Safari limits how often this may be called; the next change writes it again.
    }
  };
  let known = location.href;
  const writeUnlessLeft = () => {
    // A link pasted a moment ago has not raised its event yet, and must not be overwritten.
    if (location.href !== known) return;
    write();
    known = location.href;
  };
  addEventListener("hashchange", () => {
    known = location.href;
    read();
  });
  onChange(() => {
    clearTimeout(timer);
    if (state.status === "computing") timer = window.setTimeout(writeUnlessLeft, 200);
    else writeUnlessLeft();
  });
  read();
}
