// Files that the reader opens.
import { html, type TemplateResult } from "lit-html";

/** As the command reads it: UTF-8, with or without its mark. `Blob.text` would guess at UTF-16 in some browsers. */
export const textIn = async (file: Blob): Promise<string> => new TextDecoder().decode(await file.arrayBuffer());

export function fileButton(id: string, label: string, accept: string, open: (file: File) => unknown): TemplateResult {
  const choose = async ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.files?.[0]) await open(input.files[0]);
    input.value = ""; // so that the same file, mended, can be opened again
  };
  return html`<button id="${id}-open" class="quiet" @click=${() => document.getElementById(id)?.click()}>${label}</button>
    <input id=${id} type="file" accept=${accept} hidden @change=${choose} />`;
}
