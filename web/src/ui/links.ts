import { html, nothing, type TemplateResult } from "lit-html";
import { go } from "../state/flow";
import { framed } from "../state/in-view";
import { type Link, writeLink } from "../state/link";

/** A real link, which inside a frame is followed without touching the host page's history. */
export function linkTo(link: Link, content: unknown, current = false): TemplateResult {
  const href = `#${writeLink(link)}`;
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (framed) {
      event.preventDefault();
      go(link);
    }
    scrollTo(0, 0);
  };
  return html`<a href=${href} aria-current=${current ? "page" : nothing} @click=${follow}>${content}</a>`;
}
